// karst.h as .NET sees it. This folder keeps to C# 7 and .NET Standard 2.0, so that Mono and Unity compile it too.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;
using System.Text;

#pragma warning disable 649 // the library fills these structures

namespace Karst
{
    internal static class Native
    {
#if (UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR
        const string Library = "__Internal";
#else
        const string Library = "karst";
#endif

        [DllImport(Library)] internal static extern IntPtr karst_version();
        [DllImport(Library)] internal static extern ulong karst_seed_from_text(byte[] text);
        [DllImport(Library)] internal static extern IntPtr karst_builtin_name(int index);
        [DllImport(Library)] internal static extern IntPtr karst_builtin_toml(int index);
        [DllImport(Library)] internal static extern IntPtr karst_context_create();
        [DllImport(Library)] internal static extern IntPtr karst_context_error(Handle context);
        [DllImport(Library)] internal static extern void karst_context_destroy(IntPtr context);
        [DllImport(Library)] internal static extern IntPtr karst_recipe_describe(IntPtr recipe);
        [DllImport(Library)] internal static extern void karst_recipe_destroy(IntPtr recipe);
        [DllImport(Library)] internal static extern int karst_explain(Handle context, out IntPtr explanation);
        [DllImport(Library)] internal static extern UIntPtr karst_pack_count(Handle pack);
        [DllImport(Library)] internal static extern IntPtr karst_pack_recipe(Handle pack);
        [DllImport(Library)] internal static extern void karst_pack_destroy(IntPtr pack);
        [DllImport(Library)] internal static extern void karst_chunks_destroy(IntPtr chunks);

        [DllImport(Library)]
        internal static extern int karst_recipe_builtin(Handle context, byte[] name, byte[] set, out IntPtr recipe);
        [DllImport(Library)]
        internal static extern int karst_recipe_parse(Handle context, byte[] toml, byte[] name, byte[] set,
            out IntPtr recipe);
        [DllImport(Library)]
        internal static extern int karst_generate_floor(Handle context, Handle recipe, ulong seed, int floor,
            out IntPtr level);
        [DllImport(Library)]
        internal static extern int karst_check_rows(Handle context, Handle recipe, byte[] rows, out IntPtr level);
        [DllImport(Library)]
        internal static extern int karst_pack_parse(Handle context, byte[] bytes, UIntPtr size, out IntPtr pack);
        [DllImport(Library)]
        internal static extern int karst_pack_level(Handle context, Handle pack, UIntPtr index, int floor,
            out IntPtr level);
        [DllImport(Library)]
        internal static extern int karst_chunks_create(Handle context, byte[] toml, byte[] set, ulong seed,
            out IntPtr chunks);
        [DllImport(Library)]
        internal static extern int karst_chunks_make(Handle context, Handle chunks, int x, int y, int width,
            int height, out IntPtr level);

        internal struct Level
        {
            public ulong Seed, Hash;
            public int Attempt, Accepted, Width, Height;
            public Point Entrance, Exit;
            public int RoomCount, LinkCount, ItemCount, MetricCount, FailureCount;
            public IntPtr Cells, Rooms, Links, Items, Metrics, Failures;
            public int TileKindCount, ItemKindCount, EntranceCount, ExitCount;
            public IntPtr Tiles, TileKinds, ItemKinds, Entrances, Exits;
            public int Floor;
            public IntPtr TileProperties, ItemProperties, KindsOfItems, Reasons;
        }

        internal struct Item { public IntPtr Name; public Point At; public int Letter, Blocks; }
        internal struct ItemKind { public IntPtr Name, Symbol; public uint Colour; public int Blocks; }
        internal struct Property { public int Type; public IntPtr Name, Text; public long Number; }
        internal struct Properties { public int Count; public IntPtr List; }
        internal struct Link { public Point From, To; public int Length, Loop, Blocked; }
        internal struct Metric { public IntPtr Name; public double Value; }
        internal struct Failure { public IntPtr Check, Side, Help; public double Value, Bound; }
        internal struct Event { public IntPtr Verb, Name; public Point At; public int Step; }
        internal struct Evidence { public IntPtr Reason; public int CellCount; public IntPtr Cells, Play; }
        internal struct Explanation { public int EvidenceCount; public IntPtr Evidence, Solution, Why; }

        internal struct Play
        {
            public IntPtr Text;
            public int PathCount, EventCount;
            public IntPtr Path, Events, Floors, To;
        }

        internal struct TileKind
        {
            public IntPtr Name, Symbol, Needs;
            public uint Colour;
            public int Walk, Spends;
            public Point Way;
        }

        internal struct RecipeInfo
        {
            public int Width, Height, Attempts, StepCount, ReasonCount;
            public IntPtr Steps, Reasons;
            public int Floors;
        }

        internal static byte[] Utf8(string text)
        {
            if (text == null) throw new ArgumentNullException(nameof(text));
            if (text.Any(character => character == '\0')) throw new KarstException("the text holds a NUL character");
            return Encoding.UTF8.GetBytes(text + "\0");
        }

        internal static byte[] Lines(string[] lines) => Utf8(string.Join("\n", lines));

        internal static string Text(IntPtr text)
        {
            int length = 0;
            while (Marshal.ReadByte(text, length) != 0) ++length;
            return Encoding.UTF8.GetString(Bytes(text, length));
        }

        internal static byte[] Bytes(IntPtr first, int count)
        {
            var bytes = new byte[count];
            Marshal.Copy(first, bytes, 0, count);
            return bytes;
        }

        internal static T Read<T>(IntPtr place) where T : struct => Marshal.PtrToStructure<T>(place);

        internal static T[] List<T>(IntPtr first, int count) where T : struct
        {
            var list = new T[count];
            for (int i = 0; i < count; ++i) list[i] = Read<T>(first + i * Marshal.SizeOf<T>());
            return list;
        }

        internal static TResult[] List<T, TResult>(IntPtr first, int count, Func<T, TResult> convert)
            where T : struct => List<T>(first, count).Select(convert).ToArray();

        // The kinds of tile or item, each with its properties.
        internal static TResult[] Kinds<T, TResult>(IntPtr kinds, IntPtr properties, int count,
            Func<T, IReadOnlyDictionary<string, object>, TResult> convert) where T : struct =>
            List<T>(kinds, count).Zip(List<Properties>(properties, count).Select(ByName), convert).ToArray();

        static IReadOnlyDictionary<string, object> ByName(Properties properties) =>
            List<Property>(properties.List, properties.Count).ToDictionary(one => Text(one.Name), ValueOf);

        static object ValueOf(Property property)
        {
            const int Flag = 0, Number = 1;
            if (property.Type == Flag) return property.Number != 0;
            if (property.Type == Number) return property.Number;
            return Text(property.Text);
        }

        internal static int FloorsOf(IntPtr recipe) => Read<RecipeInfo>(karst_recipe_describe(recipe)).Floors;
    }
}
