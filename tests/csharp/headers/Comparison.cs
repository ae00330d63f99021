using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;

namespace Zeno.Tests
{
    // Walks from each C function and its import through their types, side by side. Names and types come from clang's
    // syntax tree. Sizes, offsets and values become claims, which clang then checks.
    internal sealed class Comparison
    {
        private static readonly Assembly Binding = typeof(Client).Assembly;

        private static readonly Dictionary<string, Type> Scalars = new()
        {
            ["void"] = typeof(void),
            ["bool"] = typeof(byte),
            ["_Bool"] = typeof(byte),
            ["char"] = typeof(byte),
            ["uint8_t"] = typeof(byte),
            ["int32_t"] = typeof(int),
            ["uint32_t"] = typeof(uint),
            ["int64_t"] = typeof(long),
            ["uint64_t"] = typeof(ulong),
            ["size_t"] = typeof(nuint),
            ["float"] = typeof(float),
            ["double"] = typeof(double),
        };

        private static readonly Dictionary<string, string> Handles = new()
        {
            ["zeno_client"] = "ClientHandle",
            ["zeno_replay"] = "ReplayHandle",
            ["zeno_map_store"] = "MapStoreHandle",
            ["zeno_step"] = "IntPtr",
            ["void"] = "IntPtr",
        };

        private static readonly Dictionary<string, object> Constants = new()
        {
            ["ZENO_CLIENT_NOBODY"] = Ids.Nobody,
            ["ZENO_NO_CARRIER"] = Ids.Nobody,
            ["ZENO_NO_CASTER"] = Ids.Nobody,
            ["ZENO_NO_ENTITY"] = Ids.NoEntity,
            ["ZENO_NO_MARKER"] = Ids.NoMarker,
            ["ZENO_FOR_EVER"] = Limits.ForEver,
            ["ZENO_MOST_ENTITIES"] = Limits.MostEntities,
            ["ZENO_CLIENT_NAME_CAPACITY"] = ShortText.Capacity,
            ["ZENO_CLIENT_MOST_MESSAGE_BYTES"] = Limits.MostMessageBytes,
            ["ZENO_CLIENT_MOST_TEXT_BYTES"] = Limits.MostTextBytes,
            ["ZENO_CLIENT_PLAYER_FIELDS"] = Fields.Length,
            ["ZENO_CLIENT_MATCH_FIELDS"] = Limits.MatchFields,
            ["ZENO_CLIENT_MOST_SCORES"] = Limits.MostScores,
            ["ZENO_CLIENT_MOST_EVENTS"] = Limits.MostEvents,
            ["ZENO_CLIENT_MOST_WAITING_MESSAGES"] = Limits.MostWaitingMessages,
        };

        private readonly Headers headers;
        private readonly List<string> problems = new();
        private readonly List<(string, string)> claims = new();
        private readonly HashSet<(string Name, Type Type)> compared = new();

        private Comparison(Headers headers) => this.headers = headers;

        public static string Differences(Headers headers) => string.Join("\n", new Comparison(headers).Run());

        private IEnumerable<string> Run()
        {
            Dictionary<string, MethodInfo> imports = Binding.GetType("Zeno.Native")!.GetMethods()
                .Where(method => method.IsDefined(typeof(DllImportAttribute))).ToDictionary(method => method.Name);
            foreach (Declaration function in headers.Own.Where(each => each.Kind == "FunctionDecl"))
            {
                if (Expect(imports.Remove(function.Name, out MethodInfo? import), $"{function.Name} is not bound"))
                    CompareSignature(function.Name, function.Type, import!);
            }
            problems.AddRange(imports.Keys.Select(name => $"{name} is not in the headers"));
            problems.AddRange(headers.Own.Where(each => each.Kind != "FunctionDecl").Select(each => each.Name)
                .Except(compared.Select(pair => pair.Name)).Concat(headers.ClientMacros.Except(Constants.Keys))
                .Select(name => $"{name} is not bound"));
            foreach ((string macro, object value) in Constants)
                claims.Add(($"(long long){macro} == {value}", $"{macro} differs"));
            return problems.Concat(headers.Refute(claims));
        }

        private bool Expect(bool holds, string problem)
        {
            if (!holds)
                problems.Add(problem);
            return holds;
        }

        private void CompareSignature(string place, string signature, MethodInfo method)
        {
            GroupCollection parts = Regex.Match(signature, @"^([^(]*)(?:\(\*\))?\((.*?)\)").Groups;
            string[] types = parts[2].Value == "void" ? Array.Empty<string>() : parts[2].Value.Split(',');
            ParameterInfo[] parameters = method.GetParameters();
            CompareType($"{place}'s result", parts[1].Value.Trim(), method.ReturnType);
            if (!Expect(types.Length == parameters.Length, $"{place} takes {types.Length} parameters"))
                return;
            Declaration[]? named = headers.All.GetValueOrDefault(place)?.Members;
            for (int i = 0; i < types.Length; i++)
            {
                CompareType($"{place}'s {parameters[i].Name}", types[i].Trim(), parameters[i].ParameterType);
                Expect(named == null || Plain(named[i].Name) == Plain(parameters[i].Name!), $"{place}'s order differs");
            }
        }

        private void CompareType(string place, string c, Type type) =>
            Expect(Matches(place, c, type), $"{place} is {c} in C, and {type.Name} in C#");

        private bool Matches(string place, string c, Type type)
        {
            if (c.Contains("(*)"))
            {
                string callback = place.EndsWith("_tick", StringComparison.Ordinal) ? "TickCallback" : "LogCallback";
                CompareSignature(place, c, Binding.GetType($"Zeno.{callback}")!.GetMethod("Invoke")!);
                return type == typeof(IntPtr);
            }
            if (c.EndsWith(']'))
                return Layout.ElementOf(type) is Type element && Matches(place, c[..c.IndexOf('[')].Trim(), element);
            if (c.EndsWith('*'))
            {
                string target = c[..^1].Trim();
                return type.IsPointer
                    ? Matches(place, target, type.GetElementType()!)
                    : Handles.TryGetValue(target, out string? handle) &&
                        (type == typeof(IntPtr) || type.Name == handle);
            }
            if (!headers.All.TryGetValue(c, out Declaration? declaration))
                return Scalars.GetValueOrDefault(c) == type;
            if (!type.IsValueType || type.IsPrimitive || type.IsEnum != (declaration.Kind == "EnumDecl"))
                return false;
            if (compared.Add((c, type)))
                CompareDeclaration(declaration, type);
            return true;
        }

        private void CompareDeclaration(Declaration declaration, Type type)
        {
            claims.Add(($"sizeof({declaration.Name}) == {Layout.SizeOf(type)}", $"{declaration.Name}'s size differs"));
            if (type.IsEnum)
                CompareEnum(declaration, type);
            else
                CompareStruct(declaration, type);
        }

        private void CompareEnum(Declaration declaration, Type type)
        {
            string[] constants = declaration.Members.Select(member => member.Name)
                .Where(name => !name.EndsWith("_COUNT", StringComparison.Ordinal)).ToArray();
            string[] names = Enum.GetNames(type);
            Expect(constants.Length == names.Length, $"{declaration.Name} has {constants.Length} values");
            foreach ((string constant, string name) in constants.Zip(names))
            {
                Expect(Plain(constant).EndsWith(Plain(name), StringComparison.Ordinal), $"{constant} is not {name}");
                claims.Add(($"{constant} == {(int)Enum.Parse(type, name)}", $"{constant} differs"));
            }
        }

        private void CompareStruct(Declaration declaration, Type type)
        {
            string name = declaration.Name;
            FieldInfo[] fields = Layout.FieldsOf(type);
            Expect(fields.Length == declaration.Members.Length, $"{name} has {declaration.Members.Length} members");
            foreach (Declaration member in declaration.Members)
            {
                string place = $"{name}.{member.Name}";
                FieldInfo? field = fields.SingleOrDefault(field => Plain(field.Name) == Plain(member.Name));
                if (!Expect(field != null, $"{place} is not bound"))
                    continue;
                CompareType(place, member.Type, field!.FieldType);
                claims.Add(($"offsetof({name}, {member.Name}) == {Layout.OffsetOf(field)}", $"{place} is elsewhere"));
                claims.Add((
                    $"sizeof((({name} *)0)->{member.Name}) == {Layout.SizeOf(field.FieldType)}",
                    $"{place}'s size differs"));
            }
        }

        private static string Plain(string name) => Regex.Replace(name, "k__BackingField|[_<>]", "").ToUpperInvariant();
    }
}
