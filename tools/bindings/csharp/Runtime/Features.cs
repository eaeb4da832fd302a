namespace Karst
{
    /// <summary>A cell, counted from the top left.</summary>
    public struct Point
    {
        /// <summary>The column.</summary>
        public int X { get; set; }
        /// <summary>The row, which grows downwards.</summary>
        public int Y { get; set; }
    }

    /// <summary>A rectangle of cells.</summary>
    public struct Room
    {
        /// <summary>Its first column.</summary>
        public int X { get; set; }
        /// <summary>Its first row.</summary>
        public int Y { get; set; }
        /// <summary>In cells.</summary>
        public int Width { get; set; }
        /// <summary>In cells.</summary>
        public int Height { get; set; }
    }

    /// <summary>A tunnel or corridor.</summary>
    public sealed class Link
    {
        internal Link(Native.Link link)
        {
            From = link.From;
            To = link.To;
            Length = link.Length;
            Loop = link.Loop != 0;
            Blocked = link.Blocked != 0;
        }

        /// <summary>The cell at one end.</summary>
        public Point From { get; }
        /// <summary>The cell at the other.</summary>
        public Point To { get; }
        /// <summary>The cells between them.</summary>
        public int Length { get; }
        /// <summary>Whether its ends were already connected.</summary>
        public bool Loop { get; }
        /// <summary>Whether rubble blocks it.</summary>
        public bool Blocked { get; }
    }

    /// <summary>Something that lies on a cell.</summary>
    public sealed class Item
    {
        internal Item(Native.Item item, int kind)
        {
            Name = Native.Text(item.Name);
            At = item.At;
            Kind = kind;
            Blocks = item.Blocks != 0;
        }

        /// <summary>That of its kind.</summary>
        public string Name { get; }
        /// <summary>Its cell.</summary>
        public Point At { get; }
        /// <summary>An index into the level's ItemKinds.</summary>
        public int Kind { get; }
        /// <summary>Whether a player cannot enter that cell.</summary>
        public bool Blocks { get; }
    }
}
