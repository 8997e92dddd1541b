// The SDK's implicit lines, and what else solutions on LeetCode use with no `using`.
global using System;
global using System.Collections;
global using System.Collections.Generic;
global using System.IO;
global using System.Linq;
global using System.Net.Http;
global using System.Numerics;
global using System.Text;
global using System.Threading;
global using System.Threading.Tasks;

namespace QueenKit
{
    // Inside the namespace, these come before any class of the user's with the same name.
    using System;
    using System.IO;
    using System.Linq;
    using System.Reflection;
    using System.Runtime.CompilerServices;
    using System.Threading;

    /// <summary>Finds the user's method, in any namespace, and calls it on each position.</summary>
    static class Driver
    {
        const string Method = "MinMovesToCaptureTheQueen";
        const BindingFlags Any = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance
            | BindingFlags.Static | BindingFlags.FlattenHierarchy;
        static readonly Type[] FitsInt = { typeof(int), typeof(short), typeof(ushort), typeof(sbyte), typeof(byte) };
        const char EndOfLoading = '\x1e';

        static void Main()
        {
            // Windows would print in its code page, and give the main thread 1 MiB of stack.
            Console.SetOut(new StreamWriter(Console.OpenStandardOutput()) { AutoFlush = true });
            Console.SetError(new StreamWriter(Console.OpenStandardError()) { AutoFlush = true });
            new Thread(Run, 16 << 20).Start();
        }

        static void Run()
        {
            try
            {
                AnswerAll();
                Environment.Exit(0);
            }
            catch (Exception crash)
            {
                Console.Error.WriteLine(crash);
                Environment.Exit(1);
            }
        }

        static void AnswerAll()
        {
            byte[] positions = File.ReadAllBytes("../positions");
            Type type = FindClass();

            // Binding a sample call finds the overload. It adds any default arguments to the sample.
            MethodBase[] overloads = Callable(type.GetMember(Method, Any).OfType<MethodInfo>().ToArray());
            object[] sample = { 1, 1, 1, 1, 1, 1 };
            var method = (MethodInfo)Bind(overloads, ref sample);
            bool takesSixInts = sample.Length == 6 && sample[5] is int;

            MethodBase[] constructors = Callable(type.GetConstructors(Any & ~BindingFlags.Static));
            object[] defaults = { };
            var constructor = (ConstructorInfo)Bind(constructors, ref defaults);

            EnsureFit(type, method, constructor);
            RuntimeHelpers.RunClassConstructor(type.TypeHandle);

            var answers = new StreamWriter("../answers") { AutoFlush = true };
            answers.Write('\n');
            Console.Out.Write(EndOfLoading);
            Console.Error.Write(EndOfLoading);

            for (int at = 0; at < positions.Length; at += 6)
            {
                var numbers = new object[6];
                for (int index = 0; index < 6; index++) numbers[index] = (int)positions[at + index];
                if (!takesSixInts) Bind(overloads, ref numbers);

                object solution = method.IsStatic ? null : Make(type, constructor, defaults);
                object answer = method.Invoke(solution, BindingFlags.DoNotWrapExceptions, null, numbers, null);
                answers.Write($"{answer}\n");
            }
        }

        static void EnsureFit(Type type, MethodInfo method, ConstructorInfo constructor)
        {
            if (!FitsInt.Contains(method?.ReturnType))
                GiveUp("the method must be public, take six ints and return an int");
            if (constructor == null && !method.IsStatic && !type.IsValueType)
                GiveUp($"LeetCode cannot call new {type.Name}()");
            if (type.FullName != "Solution")
                Tell("Unpasteable", "a namespace, or its method outside a top-level class Solution");
        }

        /// <summary>A struct needs no constructor.</summary>
        static object Make(Type type, ConstructorInfo constructor, object[] defaults)
        {
            if (constructor == null) return Activator.CreateInstance(type);
            return constructor.Invoke(BindingFlags.DoNotWrapExceptions, null, defaults, null);
        }

        /// <summary>Those that another class of the program may call.</summary>
        static MethodBase[] Callable(MethodBase[] all) =>
            all.Where(it => it.IsPublic || it.IsAssembly || it.IsFamilyOrAssembly).ToArray();

        /// <summary>The overload that a call would take, if any. The arguments get its defaults and its params array.</summary>
        static MethodBase Bind(MethodBase[] overloads, ref object[] arguments)
        {
            if (overloads.Length == 0) return null;

            // The binder, unlike the compiler, does not prefer one that needs no defaults.
            Type[] types = Type.GetTypeArray(arguments);
            foreach (MethodBase overload in overloads)
            {
                if (overload.GetParameters().Select(it => it.ParameterType).SequenceEqual(types)) return overload;
            }

            try
            {
                BindingFlags flags = Any | BindingFlags.OptionalParamBinding;
                return Type.DefaultBinder.BindToMethod(flags, overloads, ref arguments, null, null, null, out _);
            }
            catch (Exception refusal) when (refusal is MissingMethodException or AmbiguousMatchException)
            {
                return null;
            }
        }

        /// <summary>Of the classes with the method: the top-level Solution, any Solution, or the only one.</summary>
        static Type FindClass()
        {
            Type[] found = typeof(Driver).Assembly.GetTypes()
                .Where(type => !type.IsInterface && type.GetMember(Method, Any).Length > 0)
                .ToArray();
            if (found.Length == 0) GiveUp("no class has the method");

            Type topLevel = found.FirstOrDefault(type => type.FullName == "Solution");
            if (topLevel != null) return topLevel;

            Type[] named = found.Where(type => type.Name == "Solution").ToArray();
            if (named.Length > 0) found = named;
            if (found.Length > 1) GiveUp("several classes have the method: keep one, named Solution");
            return found[0];
        }

        static void GiveUp(string cause)
        {
            Tell("WrongSignature", cause);
            Environment.Exit(1);
        }

        static void Tell(string tag, string message) => File.AppendAllText("../messages", $"{tag} {message}\n");
    }
}
