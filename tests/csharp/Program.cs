using System;
using System.Linq;
using System.Reflection;

namespace Zeno.Tests
{
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class TestAttribute : Attribute { }

    // With no arguments it runs every test, and prints a line for each. Run it from the root of the source.
    internal static class Program
    {
        private static int Main(string[] arguments)
        {
            if (arguments.Length == 3 && arguments[0] == "fight")
                return Fighter.Fight(arguments[1], int.Parse(arguments[2], null));

            MethodInfo[] tests = typeof(Program).Assembly.GetTypes().SelectMany(type => type.GetMethods())
                .Where(method => method.IsDefined(typeof(TestAttribute))).ToArray();
            return tests.Count(Passes) == tests.Length && tests.Length > 0 ? 0 : 1;
        }

        private static bool Passes(MethodInfo test)
        {
            string name = $"{test.DeclaringType!.Name}.{test.Name}";
            try
            {
                test.Invoke(null, null);
                Console.WriteLine($"passed {name}");
                return true;
            }
            catch (TargetInvocationException failure)
            {
                Console.WriteLine($"FAILED {name}: {failure.InnerException}");
                return false;
            }
        }
    }
}
