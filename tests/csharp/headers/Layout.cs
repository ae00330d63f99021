using System;
using System.Linq;
using System.Reflection;
using System.Reflection.Emit;
using System.Runtime.CompilerServices;

namespace Zeno.Tests
{
    // Where the runtime really puts things. The library writes through pointers, so Marshal's view does not count.
    internal static class Layout
    {
        public static FieldInfo[] FieldsOf(Type type) => type
            .GetFields(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic)
            .OrderBy(field => field.MetadataToken).ToArray();

        public static int SizeOf(Type type) => Evaluate(code => code.Emit(OpCodes.Sizeof, type));

        public static int OffsetOf(FieldInfo field) => Evaluate(code =>
        {
            LocalBuilder value = code.DeclareLocal(field.DeclaringType!);
            code.Emit(OpCodes.Ldloca, value);
            code.Emit(OpCodes.Ldflda, field);
            code.Emit(OpCodes.Ldloca, value);
            code.Emit(OpCodes.Sub);
            code.Emit(OpCodes.Conv_I4);
        });

        // C# spells an array as a fixed buffer, a struct around one, or a struct with a field for each element.
        public static Type? ElementOf(Type array)
        {
            FieldInfo[] fields = array.IsPrimitive ? Array.Empty<FieldInfo>() : FieldsOf(array);
            Type[] types = fields.Select(field =>
                field.GetCustomAttribute<FixedBufferAttribute>()?.ElementType ?? field.FieldType).Distinct().ToArray();
            return types.Length == 1 ? types[0] : null;
        }

        private static int Evaluate(Action<ILGenerator> emit)
        {
            var method = new DynamicMethod("Evaluate", typeof(int), null, typeof(Layout), skipVisibility: true);
            ILGenerator code = method.GetILGenerator();
            emit(code);
            code.Emit(OpCodes.Ret);
            return (int)method.Invoke(null, null)!;
        }
    }
}
