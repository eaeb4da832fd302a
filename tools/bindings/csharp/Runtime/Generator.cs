// The three sources of levels. Any thread may use one, and calls take turns: for speed, give each thread its own.
using System;
using System.Collections.Generic;

namespace Karst
{
    /// <summary>Makes and judges the levels of one recipe.</summary>
    public sealed class Generator : IDisposable
    {
        readonly Session session;

        Generator(Call load)
        {
            session = new Session(load, Native.karst_recipe_destroy);
            Floors = Native.FloorsOf(session.Subject.DangerousGetHandle());
        }

        /// <summary>The library's version, such as "0.3.0".</summary>
        public static string Version => Native.Text(Native.karst_version());

        /// <summary>How many levels a seed gives.</summary>
        public int Floors { get; }

        /// <summary>The text of each built-in recipe, by its name.</summary>
        public static IReadOnlyDictionary<string, string> BuiltinRecipes()
        {
            var recipes = new SortedDictionary<string, string>(StringComparer.Ordinal);
            for (int i = 0; Native.karst_builtin_name(i) != IntPtr.Zero; ++i)
                recipes[Native.Text(Native.karst_builtin_name(i))] = Native.Text(Native.karst_builtin_toml(i));
            return recipes;
        }

        /// <summary>The seed that <c>--seed-text</c> makes of a text.</summary>
        public static ulong SeedFromText(string text) => Native.karst_seed_from_text(Native.Utf8(text));

        /// <summary>For a built-in recipe. Each override is what <c>--set</c> takes, such as "width=120".</summary>
        public static Generator Builtin(string name, params string[] overrides) =>
            new Generator((Handle context, out IntPtr recipe) =>
                Native.karst_recipe_builtin(context, Native.Utf8(name), Native.Lines(overrides), out recipe));

        /// <summary>For a recipe's text. One without steps can only check.</summary>
        public static Generator Parse(string toml, params string[] overrides) =>
            new Generator((Handle context, out IntPtr recipe) =>
                Native.karst_recipe_parse(context, Native.Utf8(toml), null, Native.Lines(overrides), out recipe));

        /// <summary>The level of <c>karst gen</c>: the first attempt that passes, or else the last.</summary>
        public Level Generate(ulong seed, int floor = 1) =>
            session.Make((Handle context, out IntPtr level) =>
                Native.karst_generate_floor(context, session.Subject, seed, floor, out level));

        /// <summary>Judges a level of your own, drawn in the recipe's symbols.</summary>
        public Level Check(params string[] rows) =>
            session.Make((Handle context, out IntPtr level) =>
                Native.karst_check_rows(context, session.Subject, Native.Lines(rows), out level));

        /// <summary>For the level that was last generated or checked.</summary>
        public Explanation Explain() => session.Run(Native.karst_explain, told => new Explanation(told));

        /// <summary>Frees the working memory.</summary>
        public void Dispose() => session.Dispose();
    }

    /// <summary>A file of <c>karst sweep --pack</c>: a recipe and vetted seeds.</summary>
    public sealed class Pack : IDisposable
    {
        readonly Session session;

        /// <summary>Takes the file's bytes.</summary>
        public Pack(byte[] bytes)
        {
            if (bytes == null) throw new ArgumentNullException(nameof(bytes));
            session = new Session((Handle context, out IntPtr pack) =>
                Native.karst_pack_parse(context, bytes, new UIntPtr((uint)bytes.Length), out pack),
                Native.karst_pack_destroy);
            Count = (int)Native.karst_pack_count(session.Subject).ToUInt32();
            Floors = Native.FloorsOf(Native.karst_pack_recipe(session.Subject));
        }

        /// <summary>How many seeds it holds.</summary>
        public int Count { get; }
        /// <summary>How many levels each gives.</summary>
        public int Floors { get; }

        /// <summary>Makes the level of a seed, from index 0, and throws unless it is the one that was vetted.</summary>
        public Level Level(int index, int floor = 1) =>
            session.Make((Handle context, out IntPtr level) =>
                Native.karst_pack_level(context, session.Subject, new UIntPtr((uint)index), floor, out level));

        /// <summary>Frees the pack.</summary>
        public void Dispose() => session.Dispose();
    }

    /// <summary>The world of a recipe and a seed, made a window at a time.</summary>
    public sealed class Chunks : IDisposable
    {
        readonly Session session;

        /// <summary>The recipe's steps must look only nearby.</summary>
        public Chunks(string toml, ulong seed, params string[] overrides)
        {
            session = new Session((Handle context, out IntPtr chunks) =>
                Native.karst_chunks_create(context, Native.Utf8(toml), Native.Lines(overrides), seed, out chunks),
                Native.karst_chunks_destroy);
        }

        /// <summary>That part of the world, in the window's coordinates and unjudged.</summary>
        public Level Make(int x, int y, int width, int height) =>
            session.Make((Handle context, out IntPtr level) =>
                Native.karst_chunks_make(context, session.Subject, x, y, width, height, out level));

        /// <summary>Frees the working memory.</summary>
        public void Dispose() => session.Dispose();
    }
}
