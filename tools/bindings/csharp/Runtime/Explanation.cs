using System;
using System.Collections.Generic;
using System.Linq;

namespace Karst
{
    /// <summary>Something that happens in a play.</summary>
    public sealed class PlayEvent
    {
        internal PlayEvent(Native.Event told, Point to)
        {
            Verb = Native.Text(told.Verb);
            Name = Native.Text(told.Name);
            At = told.At;
            Step = told.Step;
            if (to.X >= 0) To = to;
        }

        /// <summary>Such as "take", "open" or "cross".</summary>
        public string Verb { get; }
        /// <summary>Of the item or tile.</summary>
        public string Name { get; }
        /// <summary>Its cell.</summary>
        public Point At { get; }
        /// <summary>An index into the play's path.</summary>
        public int Step { get; }
        /// <summary>Where a pad leads, or a pushed item ends up. Otherwise null.</summary>
        public Point? To { get; }
    }

    /// <summary>A way through a level, which a bot can follow.</summary>
    public sealed class Play
    {
        Play(Native.Play play)
        {
            Text = Native.Text(play.Text);
            Path = Native.List<Point>(play.Path, play.PathCount);
            Floors = Native.List<int>(play.Floors, play.PathCount);
            Events = Native.List<Native.Event>(play.Events, play.EventCount)
                .Zip(Native.List<Point>(play.To, play.EventCount), (told, to) => new PlayEvent(told, to)).ToArray();
        }

        /// <summary>"take key at 3,1; open gate at 2,1; stuck"</summary>
        public string Text { get; }
        /// <summary>From a start. Each cell is one step from the last, but a pad or stair leads far.</summary>
        public IReadOnlyList<Point> Path { get; }
        /// <summary>The floor of each cell of the path.</summary>
        public IReadOnlyList<int> Floors { get; }
        /// <summary>In their order.</summary>
        public IReadOnlyList<PlayEvent> Events { get; }

        internal static Play At(IntPtr play) => play == IntPtr.Zero ? null : new Play(Native.Read<Native.Play>(play));
    }

    /// <summary>Where a level fails.</summary>
    public sealed class Evidence
    {
        internal Evidence(Native.Evidence told, IntPtr why)
        {
            Reason = Native.Text(told.Reason);
            Cells = Native.List<Point>(told.Cells, told.CellCount);
            Play = Play.At(told.Play);
            Why = Native.Text(why);
        }

        /// <summary>Such as "soft_lock" or "open.max".</summary>
        public string Reason { get; }
        /// <summary>Those at fault.</summary>
        public IReadOnlyList<Point> Cells { get; }
        /// <summary>For a soft-lock, it ends with the fatal move. Otherwise null.</summary>
        public Play Play { get; }
        /// <summary>What a win lacks, such as "no key exists"; or empty.</summary>
        public string Why { get; }
    }

    /// <summary>Why a level failed, and how it is won.</summary>
    public sealed class Explanation
    {
        internal Explanation(IntPtr pointer)
        {
            var told = Native.Read<Native.Explanation>(pointer);
            Evidence = Native.List<Native.Evidence>(told.Evidence, told.EvidenceCount)
                .Zip(Native.List<IntPtr>(told.Why, told.EvidenceCount), (one, why) => new Evidence(one, why)).ToArray();
            Solution = Play.At(told.Solution);
        }

        /// <summary>One for each of the level's reasons.</summary>
        public IReadOnlyList<Evidence> Evidence { get; }
        /// <summary>Null if the level cannot be won.</summary>
        public Play Solution { get; }
    }
}
