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
            MethodBase[] methods = Callable(type.GetMember(Method, Any).OfType<MethodInfo>().ToArray());
            object[] numbers = { 1, 1, 1, 1, 1, 1 }, defaults = { };
            var method = (MethodInfo)Bind(methods, ref numbers);
            var constructor = (ConstructorInfo)Bind(Callable(type.GetConstructors(Any & ~BindingFlags.Static)), ref defaults);
            if (!FitsInt.Contains(method?.ReturnType)) GiveUp("the method must be public, take six ints and return an int");
            if (constructor == null && !method.IsStatic && !type.IsValueType) GiveUp($"LeetCode cannot call new {type.Name}()");
            if (type.FullName != "Solution") Tell("Unpasteable", "a namespace, or its method outside a top-level class Solution");
            RuntimeHelpers.RunClassConstructor(type.TypeHandle);

            bool takesSix = numbers.Length == 6 && numbers[5] is int;
            var answers = new StreamWriter("../answers") { AutoFlush = true };
            answers.Write('\n');
            foreach (TextWriter stream in new[] { Console.Out, Console.Error }) stream.Write('\x1e');
            for (int at = 0; at < positions.Length; at += 6)
            {
                numbers = new object[6];
                for (int index = 0; index < 6; index++) numbers[index] = (int)positions[at + index];
                if (!takesSix) Bind(methods, ref numbers);
                object solution = method.IsStatic ? null
                    : constructor?.Invoke(BindingFlags.DoNotWrapExceptions, null, defaults, null) ?? Activator.CreateInstance(type);
                answers.Write($"{method.Invoke(solution, BindingFlags.DoNotWrapExceptions, null, numbers, null)}\n");
            }
        }

        /// <summary>Those that another class of the program may call.</summary>
        static MethodBase[] Callable(MethodBase[] all) =>
            all.Where(it => it.IsPublic || it.IsAssembly || it.IsFamilyOrAssembly).ToArray();

        /// <summary>The overload that a call would take, if any. The arguments get its defaults and its params array.</summary>
        static MethodBase Bind(MethodBase[] overloads, ref object[] arguments)
        {
            try
            {
                // The binder, unlike the compiler, does not prefer one that needs no defaults.
                Type[] types = Type.GetTypeArray(arguments);
                MethodBase exact = overloads.FirstOrDefault(it => it.GetParameters().Select(p => p.ParameterType).SequenceEqual(types));
                if (exact != null || overloads.Length == 0) return exact;
                return Type.DefaultBinder.BindToMethod(Any | BindingFlags.OptionalParamBinding, overloads, ref arguments, null, null, null, out _);
            }
            catch (Exception refusal) when (refusal is MissingMethodException or AmbiguousMatchException)
            {
                return null;
            }
        }

        /// <summary>Of the classes with the method: the top-level Solution, any Solution, or the only one.</summary>
        static Type FindClass()
        {
            Type[] best = typeof(Driver).Assembly.GetTypes()
                .Where(type => !type.IsInterface && type.GetMember(Method, Any).Length > 0)
                .GroupBy(type => type.FullName == "Solution" ? 0 : type.Name == "Solution" ? 1 : 2)
                .OrderBy(rank => rank.Key)
                .FirstOrDefault()?.ToArray();
            if (best == null) GiveUp("no class has the method");
            if (best.Length > 1) GiveUp("several classes have the method: keep one, named Solution");
            return best[0];
        }

        static void GiveUp(string cause)
        {
            Tell("WrongSignature", cause);
            Environment.Exit(1);
        }

        static void Tell(string tag, string message) => File.AppendAllText("../messages", $"{tag} {message}\n");
    }
}
