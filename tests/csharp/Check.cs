using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace Zeno.Tests
{
    internal static class Check
    {
        public static void That(bool holds, string problem = "not so", [CallerLineNumber] int line = 0)
        {
            if (!holds)
                throw new InvalidOperationException($"line {line}: {problem}");
        }

        public static void Equal<T>(T actual, T expected, [CallerLineNumber] int line = 0) =>
            That(EqualityComparer<T>.Default.Equals(actual, expected), $"{actual} is not {expected}", line);

        public static void Near(Vec3 actual, Vec3 expected, double within, [CallerLineNumber] int line = 0) =>
            That((actual - expected).Length <= within, $"{actual} is not near {expected}", line);

        public static T Throws<T>(Action action, [CallerLineNumber] int line = 0) where T : Exception
        {
            try
            {
                action();
            }
            catch (T exception)
            {
                return exception;
            }
            throw new InvalidOperationException($"line {line}: no {typeof(T).Name} was thrown");
        }
    }
}
