// Tests Leapgrid.cs, on Mono and on .NET.
using System;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using Leapgrid;

static class Test
{
    static Square At(int x, int y) => new Square(x, y);

    static void Check(bool holds, [CallerLineNumber] int line = 0)
    {
        if (!holds) throw new Exception($"the check on line {line} failed");
    }

    static T Thrown<T>(Action action) where T : Exception
    {
        try { action(); }
        catch (T exception) { return exception; }
        throw new Exception($"no {typeof(T)} was thrown");
    }

    static Status Refusal(Action action) => Thrown<LeapgridException>(action).Status;

    static void Layouts()
    {
        Array[] arrays = { new Square[1], new Area[1], new Wormhole[1], new Journey[1], new Step[1], new Route[1] };
        var sizes = arrays.Select(array => Marshal.SizeOf(array.GetValue(0)));
        Check(sizes.SequenceEqual(new[] { 8, 16, 24, 64, 24, 16 }));
        // Only blittable types can be pinned.
        foreach (Array array in arrays) GCHandle.Alloc(array, GCHandleType.Pinned).Free();
    }

    static void Captures()
    {
        ulong moves;
        Check(Library.QuickKnight(new[] { At(0, 7), At(7, 7), At(7, 0) }, out moves) == Status.Ok && moves == 15);
        Check(Library.QuickKnight(new[] { "0 7", "7 7", "7 0" }, out moves) == Status.Ok && moves == 15);
        Check(Library.KnightDistance(At(0, 0), Square.Parse("(2, 2)")) == 4);
        using (var board = new Board("king"))
        {
            Square[] targets = { At(9, 0), At(3, 0), At(6, 0) };
            int[] order;
            Route route;
            Check(board.Route(At(0, 0), targets, out order, out route) == Status.Ok);
            Check(order.SequenceEqual(new[] { 1, 2, 0 }) && route.Cost == 9 && route.LowerBound == 9);
            Check(board.Route(At(0, 0), targets, out order, out route, At(0, 0)) == Status.Ok && route.Cost == 18);
        }
    }

    static void Tours()
    {
        Square[] path;
        Check(Library.PieceTour(10, 10, out path, start: At(3, 4)) == Status.Ok);
        Check(path.Distinct().Count() == 100 && path[0] == At(3, 4));
        string table = Library.FormatTour(new Area(10, 10), path);
        Check(table.Contains("100") && table.Last() == '\n');
        using (var search = new Search())
        using (Board six = new Board("knight", new Area(6, 6)), four = new Board("knight", new Area(4, 4)))
        {
            search.SetSeed(7);
            Check(six.Tour(out path, new[] { At(0, 0), At(1, 2) }, true, search) == Status.Ok);
            Check(path.Length == 36 && path[35] == At(2, 1));
            Check(four.Tour(out path, search: search) == Status.NoTour && path.Length == 0 && search.Message != "");
        }
    }

    static void Wormholes()
    {
        using (var board = new Board("king", new Area(100, 100)))
        {
            board.AddWormholes(new Wormhole(At(3, 9), 1, 5), new Wormhole(At(40, 70), ulong.MaxValue, 5));
            board.SetWormholeCost(5, 3);
            Journey journey;
            Wormhole nearest;
            ulong distance;
            Step[] steps;
            Check(board.ShortestJourney(At(3, 10), At(45, 78), out journey) == Status.Ok);
            Check(journey.Distance == 12 && journey.Entry.Id == 1 && journey.Exit.Id == ulong.MaxValue);
            Check(board.Path(At(3, 10), At(45, 78), out steps) == Status.Ok && steps[1].IsJump && steps[1].Network == 5);
            using (Board forWazir = board.CloneAs("wazir"))
                Check(forWazir.Path(At(3, 10), At(45, 78), out steps) == Status.Ok && steps.Last().Cost == 17);
            using (Board copy = board.Clone())
            {
                board.RemoveWormholes(1);
                Check(board.GetWormholes().Single().At == At(40, 70) && copy.GetWormholeCost(5) == 3);
                Check(copy.NearestWormhole(At(0, 9), out nearest, out distance) == Status.Ok);
                Check(nearest.Id == 1 && distance == 3);
            }
        }
    }

    static void Maps()
    {
        Step[] steps, buffer = new Step[3];
        int count;
        using (var search = new Search())
        using (Board small = new Board("king", new Area(2, 2)), row = new Board("king", new Area(5, 1)), open = new Board("king"))
        {
            var distances = new ulong[2];
            small.SetTerrain(new byte[] { 1, 0, 0, 5 });
            Check(small.GetTerrain(new Area(At(0, 1), At(1, 1))).SequenceEqual(new byte[] { 0, 5 }));
            small.Distances(new[] { At(0, 0), At(1, 1) }, new[] { At(1, 1), At(0, 0) }, distances);
            Check(distances[0] == 5 && distances[1] == 1);
            small.SetCorners(Corners.NoCut);
            Check(small.Path(At(0, 0), At(1, 1), out steps) == Status.Unreachable && steps.Length == 0);

            var field = new uint[5];
            row.Field(new[] { At(0, 0), At(4, 0) }, field);
            Check(field.SequenceEqual(new uint[] { 0, 1, 2, 1, 0 }) && row.Bounds.Value.Width == 5);
            search.SetBlockers(new[] { At(3, 0), At(1, 0) }, 1);
            Check(row.Path(At(0, 0), At(4, 0), out steps, PathOptions.Nearest, search) == Status.Partial && steps.Length == 2);

            Check(open.Bounds == null && open.Path(At(0, 0), At(5000, 0), out steps) == Status.Ok && steps.Length == 5000);
            Check(open.Path(At(0, 0), At(9, 0), buffer, out count, PathOptions.Prefix) == Status.Ok);
            Check(count == 3 && buffer[2].At == At(3, 0));
            Check(open.Range(At(0, 0), 20, out steps) == Status.Ok && steps.Length == 41 * 41);
            Check(open.Range(At(0, 0), 1, buffer, out count) == Status.BufferTooSmall && count == 9);

            long before = GC.GetAllocatedBytesForCurrentThread();
            open.Path(At(0, 0), At(9, 0), buffer, out count, PathOptions.Prefix);
            Check(GC.GetAllocatedBytesForCurrentThread() == before);
        }
    }

    static void Progress()
    {
        using (var search = new Search())
        using (var board = new Board("knight", new Area(2000, 2000)))
        {
            var costs = new uint[2000 * 2000];
            Func<Status> flood = () => board.Field(new[] { At(0, 0) }, costs, search: search);
            int calls = 0;
            search.SetProgress((spent, allowed) => { GC.Collect(); return ++calls == 2; });
            Check(flood() == Status.GaveUp && calls == 2);
            search.SetProgress((spent, allowed) => { throw new TimeoutException(); });
            Thrown<TimeoutException>(() => flood());
            search.SetProgress(null);
            Check(flood() == Status.Ok);
            search.SetEffort(10);
            Check(flood() == Status.GaveUp);
        }
    }

    static void Failures()
    {
        Square[] path;
        Check(Refusal(() => new Board("dragon")) == Status.BadPiece);
        Check(Refusal(() => Square.Parse("1 2\0 3")) == Status.BadArgument);
        Check(Refusal(() => Library.PieceTour(1000000, 1000000, out path)) == Status.TooLarge);
        var board = new Board("king");
        Check(Refusal(() => board.GetTerrain()) == Status.NeedsBounds);
        Check(Refusal(() => board.Distances(new Square[2], new Square[2], new ulong[1])) == Status.BufferTooSmall);
        Check(Refusal(() => Library.SetAllocator(null)) == Status.AllocatorInUse);
        board.Dispose();
        board.Dispose();
        Thrown<ObjectDisposedException>(() => board.GetWormholes());
    }

    static void Main()
    {
        Check(Library.Version >= 10000 && Library.Describe(Status.NoTour) != Library.Describe(Status.Ok));
        foreach (Action test in new Action[] { Layouts, Captures, Tours, Wormholes, Maps, Progress, Failures })
        {
            test();
            Library.SetAllocator(null); // It refuses while any handle is alive.
        }
        Console.WriteLine("all C# checks hold");
    }
}
