using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Text.Json;
using System.Text.RegularExpressions;

namespace Zeno.Tests
{
    // A function, a struct or an enum, with its parameters, fields or constants.
    internal sealed record Declaration(string Kind, string Name, string Type, Declaration[] Members);

    // The C headers as clang reads them for one target.
    internal sealed class Headers
    {
        private readonly string folder, target;

        public Headers(string folder, string target)
        {
            (this.folder, this.target) = (folder, target);
            All = Parse("replay.h");
            // Of step.h a client needs only what client.h uses.
            Dictionary<string, Declaration> forSteps = Parse("step.h");
            Own = All.Values.Where(declaration => !forSteps.ContainsKey(declaration.Name)).ToArray();
        }

        public Dictionary<string, Declaration> All { get; }
        public Declaration[] Own { get; }

        public IEnumerable<string> ClientMacros => Regex
            .Matches(Clang("#include <zeno/replay.h>", "-E -dM").Output, @"#define (ZENO_(CLIENT|REPLAY)_\w+) \S")
            .Select(match => match.Groups[1].Value);

        // Returns the messages of the claims that do not hold.
        public IEnumerable<string> Refute(IEnumerable<(string Claim, string Message)> claims)
        {
            IEnumerable<string> lines = claims.Select(each => $"_Static_assert({each.Claim}, \"{each.Message}\");\n");
            string source = "#include <zeno/replay.h>\n" + string.Concat(lines);
            return Clang(source, "-fsyntax-only -w -fno-caret-diagnostics -ferror-limit=0").Errors
                .Split('\n', StringSplitOptions.RemoveEmptyEntries);
        }

        private Dictionary<string, Declaration> Parse(string header)
        {
            (string output, string errors) = Clang($"#include <zeno/{header}>", "-fsyntax-only -Xclang -ast-dump=json");
            Check.That(errors == "", errors);
            using JsonDocument tree = JsonDocument.Parse(output, new JsonDocumentOptions { MaxDepth = 1000 });
            return Children(tree.RootElement)
                .Where(node => node.Name.StartsWith("zeno_", StringComparison.Ordinal))
                .Where(node => node.Kind == "FunctionDecl" || node.Members.Length > 0)
                .ToDictionary(node => node.Name);
        }

        private static Declaration[] Children(JsonElement node) => !node.TryGetProperty("inner", out JsonElement inner)
            ? Array.Empty<Declaration>()
            : inner.EnumerateArray().Where(child => Text(child, "kind").EndsWith("Decl", StringComparison.Ordinal))
                .Select(each => new Declaration(Text(each, "kind"), Text(each, "name"), TypeOf(each), Children(each)))
                .ToArray();

        private static string TypeOf(JsonElement node) =>
            node.TryGetProperty("type", out JsonElement type) ? Text(type, "qualType").Replace("const ", "") : "";

        private static string Text(JsonElement node, string key) =>
            node.TryGetProperty(key, out JsonElement value) ? value.GetString()! : "";

        private (string Output, string Errors) Clang(string source, string flags)
        {
            string arguments = $"-std=c17 --target={target} -I \"{folder}\" -I shared/include {flags} -x c -";
            using Process clang = Process.Start(new ProcessStartInfo("clang", arguments)
            {
                RedirectStandardInput = true,
                RedirectStandardOutput = true,
                RedirectStandardError = true,
            })!;
            var errors = clang.StandardError.ReadToEndAsync();
            using (StreamWriter input = clang.StandardInput)
                input.WriteLine(source);
            string output = clang.StandardOutput.ReadToEnd();
            clang.WaitForExit();
            Check.That(clang.ExitCode == 0 || errors.Result != "", "clang failed, and said nothing");
            return (output, errors.Result);
        }
    }
}
