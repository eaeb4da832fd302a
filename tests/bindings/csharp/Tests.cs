// `tools/dev csharp test` runs this against the NuGet package on .NET, and against the Unity package on Mono.
using System;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text;
using System.Threading.Tasks;
using Karst;

static class Tests
{
    static void Expect(bool holds, string what)
    {
        if (!holds) throw new InvalidOperationException("expected " + what);
    }

    static void ExpectError<T>(Action action, string cause) where T : Exception
    {
        try { action(); }
        catch (T error)
        {
            Expect(error.Message.Contains(cause), cause + " in " + error.Message);
            return;
        }
        Expect(false, "an error about " + cause);
    }

    static string Hex(Level level) => level.Hash.ToString("x16", CultureInfo.InvariantCulture);

    static void GivesTheStoredHashes()
    {
        var lines = File.ReadAllLines("hashes.txt").Concat(File.ReadAllLines("floor_hashes.txt"));
        foreach (string[] row in lines.Where(line => line[0] != '#').Select(line => line.Split(' ')))
            using (var generator = Generator.Builtin(row[0]))
            {
                int floor = row.Length == 4 ? int.Parse(row[2], CultureInfo.InvariantCulture) : 1;
                Level level = generator.Generate(ulong.Parse(row[1], CultureInfo.InvariantCulture), floor);
                Expect(Hex(level) == row.Last(), string.Join(" ", row));
            }
    }

    static void ASolutionCanBeWalked()
    {
        using (var generator = Generator.Parse(Generator.BuiltinRecipes()["dungeon"], "attempts=30"))
        {
            Level level = generator.Generate(7, generator.Floors);
            Play solution = generator.Explain().Solution;
            var path = solution.Path;
            Expect(level.Floor == 10 && solution.Floors.SequenceEqual(path.Select(cell => 10)), "the last floor");
            Expect(level.Accepted && level.Metrics["regions"] == 1 && level.Items.Any(), "a sound floor");
            Expect(path[0].Equals(level.Entrances[0]) && path[path.Count - 1].Equals(level.Exits[0]), "stair to stair");
            Expect(path.All(cell => level[cell.X, cell.Y].Walk) && !level[-1, 0].Walk, "a way on floor");
        }
    }

    static void ChecksAndExplains()
    {
        const string Toml = "item.key.symbol = 'ß'\ntile.gate = { symbol = 'D', needs = 'key', spends = true }";
        using (var rules = Generator.Parse(Toml))
        {
            Level level = rules.Check(".D<ßD>");
            Expect(level.Reasons.SequenceEqual(Enumerable.Repeat("soft_lock", 1)), "a soft-lock");
            Play play = rules.Explain().Evidence[0].Play;
            Expect(play.Text.Contains("open gate at 1,0; stuck"), "the fatal play");
            Expect(play.Events[1].Verb == "open" && play.Path[play.Events[1].Step].X == 1, "its events");
        }
    }

    static void PadsLeadSomewhereAndEvidenceSaysWhy()
    {
        using (var generator = Generator.Parse(File.ReadAllText("pads.toml")))
        {
            generator.Generate(1);
            var events = generator.Explain().Solution.Events;
            Expect(!events[0].To.HasValue && events[1].To.Value.X == 6, "where the pad leads");
            generator.Generate(1, 2);
            Expect(generator.Explain().Evidence[0].Why == "no key exists, for gate at 4,0", "what is missing");
        }
    }

    static Generator WithProperties() => Generator.Parse(File.ReadAllText("properties.toml"));

    static void PropertiesComeByName()
    {
        using (var generator = WithProperties())
        {
            Level level = generator.Generate(1);
            var gate = level[2, 0].Properties;
            Expect((string)gate["needs"] == "key" && (bool)gate["spends"] && (bool)gate["walk"], "a gate");
            Expect((string)level[3, 0].Properties["way"] == "right" && !gate.ContainsKey("way"), "a ledge");
            ItemKind boulder = level.ItemKinds[level.Items.Single(item => item.At.X == 5).Kind];
            Expect(boulder.Symbol == "Ö" && (bool)boulder.Properties["blocks"], "a boulder");
            Expect(level.Tiles[level.Cells[2]].Name == "gate", "cells that index the kinds");
        }
    }

    static void ReasonsHaveNoLimit()
    {
        using (var generator = WithProperties())
        {
            Level level = generator.Generate(1);
            Expect(string.Join(" ", level.Reasons) == "islands.min count_key.min", "reasons that have no bit");
            Failure last = level.Failures[1];
            Expect(last.Check == "count_key" && last.Side == "min" && last.Value == 1 && last.Bound == 2, "a bound");
        }
    }

    static void RoomsAndLinksLieOnFloor()
    {
        using (var generator = Generator.Builtin("rogue"))
        {
            Level level = generator.Generate(7);
            Expect(level.Rooms.Count > 1 && level.Links.Count > 1, "rooms and links");
            Expect(level.Rooms.All(room => level[room.X + room.Width - 1, room.Y + room.Height - 1].Walk), "rooms");
            Expect(level.Links.All(link => level[link.From.X, link.From.Y].Walk && link.Length >= 0), "links");
        }
    }

    static void PacksAreVerified()
    {
        string text = File.ReadAllText("pack.json");
        using (var pack = new Pack(Encoding.UTF8.GetBytes(text)))
        {
            string hash = Hex(pack.Level(2, pack.Floors));
            Expect(pack.Count == 3 && text.Contains(hash), "the pack's hash");
            ExpectError<KarstException>(() => pack.Level(-1), "no index");
            using (var forged = new Pack(Encoding.UTF8.GetBytes(text.Replace(hash, "0123456789abcdef"))))
                ExpectError<KarstException>(() => forged.Level(2, pack.Floors), "gives the hash " + hash);
        }
    }

    static void ChunksAreThoseOfTheProgram()
    {
        using (var chunks = new Chunks(File.ReadAllText("endless.toml"), 5))
            Expect(File.ReadAllText("chunk.json").Contains(Hex(chunks.Make(1000, 2000, 40, 20))), "the crop's hash");
    }

    static void MisuseIsSafe()
    {
        ExpectError<KarstException>(() => Generator.Builtin("höhle"), "höhle");
        ExpectError<KarstException>(() => Generator.Parse("width = 3\0"), "NUL");
        var generator = Generator.Builtin("cave");
        ulong hash = generator.Generate(1).Hash;
        Parallel.For(0, 200, i => Expect(generator.Generate(1).Hash == hash, "one level on any thread"));
        generator.Dispose();
        generator.Dispose();
        ExpectError<ObjectDisposedException>(() => generator.Generate(1), "");
    }

    static void Main()
    {
        GivesTheStoredHashes();
        ASolutionCanBeWalked();
        ChecksAndExplains();
        PadsLeadSomewhereAndEvidenceSaysWhy();
        PropertiesComeByName();
        ReasonsHaveNoLimit();
        RoomsAndLinksLieOnFloor();
        PacksAreVerified();
        ChunksAreThoseOfTheProgram();
        MisuseIsSafe();
        Console.WriteLine("karst " + Generator.Version + " passed on runtime " + Environment.Version);
    }
}
