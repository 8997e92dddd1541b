// What solutions on LeetCode use with no `using`.
global using System;
global using System.Collections;
global using System.Collections.Generic;
global using System.Linq;
global using System.Numerics;
global using System.Text;

namespace QueenKit
{
    // Inside the namespace, these come before any class of the user's with the same name.
    using System;
    using System.IO;
    using System.Reflection;
    using System.Runtime.CompilerServices;
    using System.Threading;

    /// <summary>Finds the user's method, in any namespace, and calls it on each position.</summary>
    static class Driver
    {
        const string Method = "MinMovesToCaptureTheQueen";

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
            byte[] positions = File.ReadAllBytes("positions");
            Type type = FindClass();
            MethodInfo method = type.GetMethod(Method, Enumerable.Repeat(typeof(int), 6).ToArray());
            ConstructorInfo constructor = type.GetConstructor(Type.EmptyTypes);
            if (method?.ReturnType != typeof(int)) GiveUp("the method must be public, take six ints and return an int");
            if (constructor == null && !method.IsStatic) GiveUp($"LeetCode cannot call new {type.Name}()");
            if (type.FullName != "Solution") File.WriteAllText("unpasteable", "a namespace, or its method outside a top-level class Solution");
            RuntimeHelpers.RunClassConstructor(type.TypeHandle);

            var answers = new StreamWriter("answers");
            for (int at = 0; at < positions.Length; at += 7)
            {
                var numbers = new object[6];
                for (int index = 0; index < 6; index++) numbers[index] = (int)positions[at + index];
                object solution = constructor?.Invoke(BindingFlags.DoNotWrapExceptions, null, null, null);
                answers.Write(method.Invoke(solution, BindingFlags.DoNotWrapExceptions, null, numbers, null));
                answers.Write('\n');
                if (positions[at + 6] == 1) answers.Flush();
            }
        }

        /// <summary>Of the classes with the method: the top-level Solution, any Solution, or the only one.</summary>
        static Type FindClass()
        {
            const BindingFlags Any = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static;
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
            File.WriteAllText("unfit", cause);
            Environment.Exit(1);
        }
    }
}
