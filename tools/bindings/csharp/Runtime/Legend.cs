using System.Collections.Generic;

namespace Karst
{
    /// <summary>A kind of terrain.</summary>
    public sealed class Tile
    {
        internal Tile(Native.TileKind kind, IReadOnlyDictionary<string, object> properties)
        {
            Name = Native.Text(kind.Name);
            Symbol = Native.Text(kind.Symbol);
            Colour = kind.Colour;
            Walk = kind.Walk != 0;
            Properties = properties;
        }

        /// <summary>"floor", "wall", "rubble", or one of the recipe's own.</summary>
        public string Name { get; }
        /// <summary>Its character in text maps.</summary>
        public string Symbol { get; }
        /// <summary>0xRRGGBB</summary>
        public uint Colour { get; }
        /// <summary>Whether it can be walked on.</summary>
        public bool Walk { get; }
        /// <summary>The keys of its table in the recipe, such as "needs": a bool, long or string.</summary>
        public IReadOnlyDictionary<string, object> Properties { get; }
    }

    /// <summary>A kind of item.</summary>
    public sealed class ItemKind
    {
        internal ItemKind(Native.ItemKind kind, IReadOnlyDictionary<string, object> properties)
        {
            Name = Native.Text(kind.Name);
            Symbol = Native.Text(kind.Symbol);
            Colour = kind.Colour;
            Blocks = kind.Blocks != 0;
            Properties = properties;
        }

        /// <summary>As the recipe names it.</summary>
        public string Name { get; }
        /// <summary>Its character in text maps.</summary>
        public string Symbol { get; }
        /// <summary>0xRRGGBB</summary>
        public uint Colour { get; }
        /// <summary>Whether a player cannot enter its cell.</summary>
        public bool Blocks { get; }
        /// <summary>The keys of its table in the recipe: a bool, long or string.</summary>
        public IReadOnlyDictionary<string, object> Properties { get; }
    }
}
