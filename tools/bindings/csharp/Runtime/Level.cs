using System;
using System.Collections.Generic;
using System.Linq;

namespace Karst
{
    /// <summary>A broken bound, or a fault such as "no_floor".</summary>
    public sealed class Failure
    {
        internal Failure(Native.Failure failure)
        {
            Check = Native.Text(failure.Check);
            Side = Native.Text(failure.Side);
            Help = Native.Text(failure.Help);
            Value = failure.Value;
            Bound = failure.Bound;
        }

        /// <summary>The name of the metric or the fault.</summary>
        public string Check { get; }
        /// <summary>"min" or "max"; "unreachable" for a route; "" for a fault.</summary>
        public string Side { get; }
        /// <summary>What the metric or the fault means.</summary>
        public string Help { get; }
        /// <summary>0 unless a bound is broken.</summary>
        public double Value { get; }
        /// <summary>0 unless it is broken.</summary>
        public double Bound { get; }
    }

    /// <summary>A level and its verdict. It is a copy, and needs no disposing.</summary>
    public sealed class Level
    {
        internal Level(IntPtr pointer)
        {
            var level = Native.Read<Native.Level>(pointer);
            Seed = level.Seed;
            Attempt = level.Attempt;
            Floor = level.Floor;
            Hash = level.Hash;
            Width = level.Width;
            Height = level.Height;
            Cells = Native.Bytes(level.Tiles, Width * Height);
            TileKinds = Native.Kinds<Native.TileKind, Tile>(level.TileKinds, level.TileProperties,
                level.TileKindCount, (kind, properties) => new Tile(kind, properties));
            ItemKinds = Native.Kinds<Native.ItemKind, ItemKind>(level.ItemKinds, level.ItemProperties,
                level.ItemKindCount, (kind, properties) => new ItemKind(kind, properties));
            Items = Native.List<Native.Item>(level.Items, level.ItemCount)
                .Zip(Native.List<int>(level.KindsOfItems, level.ItemCount), (item, kind) => new Item(item, kind))
                .ToArray();
            Entrances = Native.List<Point>(level.Entrances, level.EntranceCount);
            Exits = Native.List<Point>(level.Exits, level.ExitCount);
            Rooms = Native.List<Room>(level.Rooms, level.RoomCount);
            Links = Native.List(level.Links, level.LinkCount, (Native.Link link) => new Link(link));
            Metrics = Native.List<Native.Metric>(level.Metrics, level.MetricCount)
                .ToDictionary(metric => Native.Text(metric.Name), metric => metric.Value);
            Reasons = Native.List<IntPtr, string>(level.Reasons, level.FailureCount, Native.Text);
            Failures = Native.List(level.Failures, level.FailureCount, (Native.Failure one) => new Failure(one));
        }

        /// <summary>The seed that it was made from.</summary>
        public ulong Seed { get; }
        /// <summary>From 0.</summary>
        public int Attempt { get; }
        /// <summary>From 1, or 0 if the level is not one of a run.</summary>
        public int Floor { get; }
        /// <summary>The program prints it as <c>Hash.ToString("x16")</c>.</summary>
        public ulong Hash { get; }
        /// <summary>In cells.</summary>
        public int Width { get; }
        /// <summary>In cells.</summary>
        public int Height { get; }
        /// <summary>Row by row, indices into TileKinds.</summary>
        public IReadOnlyList<byte> Cells { get; }
        /// <summary>Floor, wall, rubble, and then the recipe's own.</summary>
        public IReadOnlyList<Tile> TileKinds { get; }
        /// <summary>All that the recipe knows.</summary>
        public IReadOnlyList<ItemKind> ItemKinds { get; }
        /// <summary>Keys, monsters and all else that lies on cells.</summary>
        public IReadOnlyList<Item> Items { get; }
        /// <summary>In reading order.</summary>
        public IReadOnlyList<Point> Entrances { get; }
        /// <summary>In reading order.</summary>
        public IReadOnlyList<Point> Exits { get; }
        /// <summary>Those that the steps made.</summary>
        public IReadOnlyList<Room> Rooms { get; }
        /// <summary>Tunnels and corridors.</summary>
        public IReadOnlyList<Link> Links { get; }
        /// <summary>Those that a sweep reports.</summary>
        public IReadOnlyDictionary<string, double> Metrics { get; }
        /// <summary>Why it is rejected, such as "soft_lock" or "open.max".</summary>
        public IReadOnlyList<string> Reasons { get; }
        /// <summary>One for each reason.</summary>
        public IReadOnlyList<Failure> Failures { get; }
        /// <summary>A seed may use up its attempts, so test this.</summary>
        public bool Accepted => Reasons.Count == 0;
        /// <summary>The same as TileKinds.</summary>
        public IReadOnlyList<Tile> Tiles => TileKinds;

        /// <summary>The tile of a cell. Outside the level there is wall.</summary>
        public Tile this[int x, int y] =>
            TileKinds[x >= 0 && x < Width && y >= 0 && y < Height ? Cells[y * Width + x] : 1];
    }
}
