using System;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Reflection.Metadata;
using System.Reflection.PortableExecutable;
using System.Text.RegularExpressions;

namespace Zeno.Tests
{
    internal static class HeaderTests
    {
        private const string Folder = "client/include", Linux = "x86_64-linux-gnu", Windows = "x86_64-w64-mingw32";

        [Test]
        public static void TheBindingMatchesOnLinux() =>
            Check.Equal(Comparison.Differences(new Headers(Folder, Linux)), "");

        [Test]
        public static void TheBindingMatchesOnWindows() =>
            Check.Equal(Comparison.Differences(new Headers(Folder, Windows)), "");

        [Test]
        public static void AChangedStructIsFound()
        {
            Finds("double least, most;", "double most, least;", "zeno_client_rule.least is elsewhere");
            Finds("bool is_whole;", "bool is_whole, in_padding;", "zeno_client_rule.in_padding is not bound");
            Finds("int32_t health;", "float health;", "zeno_client_player.health is float");
            Finds("TEXT_BYTES + 1]", "TEXT_BYTES + 2]", "zeno_game_event.text's size differs");
        }

        [Test]
        public static void AChangedEnumOrConstantIsFound()
        {
            Finds("ZENO_GAME_EVENT_CHAT,", "ZENO_GAME_EVENT_CHAT = 5,", "ZENO_GAME_EVENT_CHAT differs");
            Finds("ZENO_CLIENT_ENDED,", "ZENO_CLIENT_ENDED, ZENO_CLIENT_NEW,", "zeno_client_state has 6 values");
            Finds("MOST_EVENTS 256", "MOST_EVENTS 512", "ZENO_CLIENT_MOST_EVENTS differs");
        }

        [Test]
        public static void AChangedFunctionIsFound()
        {
            Finds("zeno_client_jump(", "zeno_client_leap(", "zeno_client_leap is not bound");
            Finds("zeno_client_jump(", "zeno_client_leap(", "zeno_client_jump is not in the headers");
            Finds("uint32_t held)", "uint64_t held)", "zeno_client_set_buttons's held is uint64_t");
            Finds("double zeno_client_get_turn", "float zeno_client_get_turn", "get_turn's result is float");
            Finds("const char *line)", "int32_t level, const char *line)", "options.log takes 3 parameters");
        }

        [Test]
        public static void EveryImportIsCalled()
        {
            string code = string.Concat(Directory.GetFiles("client/csharp", "*.cs", SearchOption.AllDirectories)
                .Select(File.ReadAllText));
            string[] uncalled = new Headers(Folder, Linux).Own
                .Where(each => each.Kind == "FunctionDecl" && !code.Contains($"Native.{each.Name}("))
                .Select(each => each.Name).ToArray();
            // Each of these has a successor that does all that it does.
            const string Superseded = "zeno_client_connect zeno_client_next_event zeno_replay_next_event";
            Check.Equal(string.Join(" ", uncalled), Superseded);
        }

        [Test]
        public static void NothingNeedsReflectionOrACompilerAtRunTime()
        {
            using var file = new PEReader(File.OpenRead(typeof(Client).Assembly.Location));
            MetadataReader metadata = file.GetMetadataReader();
            string[] used = metadata.TypeReferences.Select(metadata.GetTypeReference)
                .Select(type => $"{metadata.GetString(type.Namespace)}.{metadata.GetString(type.Name)}").ToArray();
            Check.That(used.Contains("System.Runtime.InteropServices.SafeHandle"));
            const string Dynamic = @"^System\.(Reflection|Linq\.Expressions|Dynamic|Activator)(?!.*Attribute$)";
            Check.Equal(string.Join(" ", used.Where(name => Regex.IsMatch(name, Dynamic))), "");
        }

        [Test]
        public static void CallbacksAreStaticAndMarkedForAheadOfTimeCompilers()
        {
            Delegate[] callbacks = typeof(Client).GetFields(BindingFlags.Static | BindingFlags.NonPublic)
                .Select(field => field.GetValue(null)).OfType<Delegate>().ToArray();
            Check.Equal(callbacks.Length, 3);
            Check.That(callbacks.All(callback => callback.Method.IsStatic && callback.Method.CustomAttributes.Any(
                attribute => attribute.AttributeType.Name == "MonoPInvokeCallbackAttribute" &&
                    callback.GetType().Equals(attribute.ConstructorArguments[0].Value))));
        }

        private static void Finds(string before, string after, string expected)
        {
            const string Changed = "build/csharp/changed";
            Directory.CreateDirectory($"{Changed}/zeno");
            foreach (string path in Directory.GetFiles($"{Folder}/zeno"))
                File.WriteAllText(path.Replace(Folder, Changed), File.ReadAllText(path).Replace(before, after));
            string differences = Comparison.Differences(new Headers(Changed, Linux));
            Check.That(differences.Contains(expected), $"expected \"{expected}\" among: {differences}");
        }
    }
}
