// Prints the hash and the cells of a level. Usage: mono Level.exe RECIPE SEED
// Build: mcs Level.cs. In Unity, put libkarst.so under Assets/Plugins and keep the class KarstRecipe.
using System;
using System.Runtime.InteropServices;
using System.Text;

public sealed class KarstRecipe : IDisposable
{
    // The start of karst_level, as far as the cells.
    [StructLayout(LayoutKind.Sequential)]
    public struct Level
    {
        public ulong Seed, Hash;
        public int Attempt, Accepted, Width, Height, EntranceX, EntranceY, ExitX, ExitY;
        public int RoomCount, LinkCount, ItemCount, MetricCount, FailureCount;
        internal IntPtr Cells;
    }

    [DllImport("karst")] static extern IntPtr karst_context_create();
    [DllImport("karst")] static extern void karst_context_destroy(IntPtr context);
    // Not declared as a string, which the marshaller would free.
    [DllImport("karst")] static extern IntPtr karst_context_error(IntPtr context);
    [DllImport("karst")] static extern int karst_recipe_builtin(IntPtr context, byte[] name, byte[] overrides,
                                                                out IntPtr recipe);
    [DllImport("karst")] static extern void karst_recipe_destroy(IntPtr recipe);
    [DllImport("karst")] static extern int karst_generate(IntPtr context, IntPtr recipe, ulong seed, out IntPtr level);

    IntPtr context = karst_context_create();
    IntPtr recipe;

    public KarstRecipe(string name, string overrides = "")
    {
        if (karst_recipe_builtin(context, Utf8(name), Utf8(overrides), out recipe) == 0) return;
        Exception error = LastError();
        Dispose();
        throw error;
    }

    // cells[y * Width + x] is '#' wall, '.' floor or '%' rubble.
    public Level Generate(ulong seed, out string cells)
    {
        IntPtr pointer;
        if (karst_generate(context, recipe, seed, out pointer) != 0) throw LastError();
        Level level = Marshal.PtrToStructure<Level>(pointer);
        cells = Marshal.PtrToStringAnsi(level.Cells, level.Width * level.Height);
        return level;
    }

    public void Dispose()
    {
        karst_recipe_destroy(recipe);
        karst_context_destroy(context);
        recipe = context = IntPtr.Zero;
    }

    static byte[] Utf8(string text) => Encoding.UTF8.GetBytes(text + "\0");

    Exception LastError() => new ArgumentException(Marshal.PtrToStringUTF8(karst_context_error(context)));
}

static class Program
{
    static int Main(string[] args)
    {
        try
        {
            using (var recipe = new KarstRecipe(args.Length > 0 ? args[0] : "cave"))
            {
                string cells;
                KarstRecipe.Level level = recipe.Generate(args.Length > 1 ? ulong.Parse(args[1]) : 7, out cells);
                Console.WriteLine(level.Hash.ToString("x16"));
                for (int y = 0; y < level.Height; ++y) Console.WriteLine(cells.Substring(y * level.Width, level.Width));
            }
            return 0;
        }
        catch (ArgumentException error)
        {
            Console.Error.WriteLine(error.Message);
            return 2;
        }
    }
}
