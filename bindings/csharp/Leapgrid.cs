// leapgrid for C#, Unity included. leapgrid.h documents each call.
// SPDX-License-Identifier: MIT OR Apache-2.0
//
// Errors throw LeapgridException. Other outcomes, such as Unreachable, come back as a Status.
// Queries that write into your array create no garbage. The names Board, Area and Square keep clear
// of Unity's Grid and Rect. No unsafe code is needed.
using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Text;

namespace Leapgrid
{
    /// <summary>0 is a complete, exact answer, above 0 another outcome, below 0 an error.</summary>
    public enum Status
    {
        Ok = 0, Unreachable = 1, NoTour = 2, GaveUp = 3, Partial = 4, Unproved = 5,
        NullPointer = -1, BadArgument = -2, BadPiece = -3, BadPoint = -4, OutOfBounds = -5,
        NoSuchWormhole = -6, NeedsBounds = -7, BufferTooSmall = -8, TooLarge = -9,
        OutOfMemory = -10, InternalError = -11, AllocatorInUse = -12,
    }

    /// <summary>What walls beside a one-square diagonal step do to it.</summary>
    public enum Corners : uint { Free = 0, NoSqueeze = 1, NoCut = 2 }

    /// <summary>Which way a wormhole can be used.</summary>
    public enum Access : uint { BothWays = 0, EntryOnly = 1, ExitOnly = 2 }

    /// <summary>Nearest: get as near as possible. Prefix: a short buffer gets the first steps.</summary>
    [Flags]
    public enum PathOptions : uint { None = 0, Nearest = 1, Prefix = 2 }

    /// <summary>A square: X is its column and Y its row.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Square : IEquatable<Square>
    {
        public int X, Y;

        public Square(int x, int y) { X = x; Y = y; }

        /// <summary>Reads "X Y", "X,Y" or "(X, Y)".</summary>
        public static Square Parse(string text)
        {
            Square square;
            Native.lg_point_parse(Native.Utf8(text), out square).Check();
            return square;
        }

        public bool Equals(Square other) => X == other.X && Y == other.Y;
        public override bool Equals(object other) => other is Square && Equals((Square)other);
        public override int GetHashCode() => unchecked(X * 65599 + Y);
        public override string ToString() => FormattableString.Invariant($"({X}, {Y})");
        public static bool operator ==(Square a, Square b) => a.Equals(b);
        public static bool operator !=(Square a, Square b) => !a.Equals(b);
    }

    /// <summary>A rectangle of squares. Both ends are inclusive.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Area
    {
        public Square Min, Max;

        public Area(Square min, Square max) { Min = min; Max = max; }

        /// <summary>From (0, 0).</summary>
        public Area(int width, int height) : this(default(Square), new Square(width - 1, height - 1)) { }

        public long Width => (long)Max.X - Min.X + 1;
        public long Height => (long)Max.Y - Min.Y + 1;

        // 0 if the library is going to refuse the area.
        internal long Squares =>
            Width > 0 && Height > 0 && Width <= Library.MaxSquares / Height ? Width * Height : 0;
    }

    /// <summary>A piece here may jump to any other wormhole of the network. Id is your own tag.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Wormhole
    {
        public Square At;
        public ulong Id;
        public uint Network;
        public Access Access;

        public Wormhole(Square at, ulong id = 0, uint network = 0, Access access = Access.BothWays)
        {
            At = at; Id = id; Network = network; Access = access;
        }
    }

    /// <summary>The cheapest way's cost, the first wormhole entered and the last one left.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Journey
    {
        public ulong Distance, Jumps;
        public Wormhole Entry, Exit;
    }

    /// <summary>A square, the total cost of getting there, and the network of a jump.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Step
    {
        public Square At;
        public ulong Cost;
        public uint Network, Flags;

        public bool IsJump => (Flags & 1) != 0;
    }

    /// <summary>The cost of an order, and a cost that no order can beat.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Route
    {
        public ulong Cost, LowerBound;
    }

    /// <summary>Pointers to native functions, as in lg_allocator.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct NativeAllocator
    {
        public IntPtr Allocate, Release, Context;
    }

    /// <summary>A call failed, for the cause that Status names.</summary>
    public sealed class LeapgridException : Exception
    {
        public Status Status { get; }

        internal LeapgridException(Status status, string detail)
            : base(string.IsNullOrEmpty(detail) ? Library.Describe(status) : detail) { Status = status; }
    }

    /// <summary>Limits, and the calls that need no grid.</summary>
    public static class Library
    {
        public const int MaxLeap = 16, MaxLeapKinds = 8, MaxSquares = 268435456;
        public const int MaxWormholes = 16777216, MaxTargets = 1000000, MaxSearchedTargets = 4096;
        public const ulong NoWay = ulong.MaxValue;
        public const uint FieldNoWay = uint.MaxValue;

        /// <summary>major * 10000 + minor * 100 + patch.</summary>
        public static uint Version => Native.lg_version();

        public static string Describe(Status status) =>
            Marshal.PtrToStringAnsi(Native.lg_status_string(status));

        /// <summary>null restores malloc. No grid or search may be alive, and no call running.</summary>
        public static void SetAllocator(NativeAllocator? allocator) =>
            Native.lg_set_allocator(Native.Optional(allocator)).Check();

        public static ulong KnightDistance(Square from, Square to) =>
            Native.lg_knight_distance(from.X, from.Y, to.X, to.Y);

        /// <summary>The fewest knight moves from (0, 0) that capture all. Ok or Unproved.</summary>
        public static Status QuickKnight(Square[] pieces, out ulong moves) =>
            Native.quick_knight(pieces, pieces.Size(), out moves).Check();

        /// <summary>The same for pieces written as "X Y".</summary>
        public static Status QuickKnight(string[] pieces, out ulong moves)
        {
            foreach (string piece in pieces) Native.RefuseNul(piece);
            return Native.lg_quick_knight_text(pieces, pieces.Size(), out moves).Check();
        }

        /// <summary>Every square of a board once. The default piece is "0,3+2,2".</summary>
        public static Status PieceTour(int width, int height, out Square[] path,
            string piece = null, Square? start = null)
        {
            if (width < 0 || height < 0) Status.BadArgument.Check();
            path = new Square[new Area(width, height).Squares];
            Status status = Native.piece_tour(Native.Utf8(piece), (uint)width, (uint)height,
                Native.Optional(start), path, path.Size()).Check();
            if (status != Status.Ok) path = Array.Empty<Square>();
            return status;
        }

        /// <summary>The board as a ruled table of visit numbers.</summary>
        public static string FormatTour(Area bounds, Square[] path)
        {
            byte[] text;
            Native.Collect(0, out text, (byte[] buffer, out UIntPtr length) =>
                Native.lg_tour_format(ref bounds, path, path.Size(), buffer, buffer.Size(), out length)).Check();
            return Encoding.UTF8.GetString(text, 0, text.Length - 1);
        }
    }

    /// <summary>One thread's scratch memory and settings. Passing one to each query is faster.</summary>
    public sealed class Search : IDisposable
    {
        // IL2CPP calls only static methods from native code, so the context leads to the instance.
        static readonly Native.Progress Trampoline = Report;
        internal readonly SearchHandle Handle;
        Func<ulong, ulong, bool> progress;
        ExceptionDispatchInfo thrown;

        public Search() { Native.lg_search_new(out Handle).Check(); }

        public void Dispose() => Handle.Dispose();

        /// <summary>Why the last query was not Ok; "" if it was.</summary>
        public string Message
        {
            get
            {
                string message = Marshal.PtrToStringAnsi(Native.lg_search_message(Handle));
                GC.KeepAlive(Handle);
                return message;
            }
        }

        /// <summary>Varies tours and routes.</summary>
        public void SetSeed(ulong seed) => Native.lg_search_set_seed(Handle, seed).Check();

        /// <summary>Limits the work of a query; 0 is the default.</summary>
        public void SetEffort(ulong units) => Native.lg_search_set_effort(Handle, units).Check();

        /// <summary>Replaces the squares that no move may land on, by all or the first count.</summary>
        public void SetBlockers(Square[] squares, int? count = null)
        {
            int used = count ?? squares.Length;
            if (used < 0 || used > squares.Length) throw new ArgumentOutOfRangeException(nameof(count));
            Native.lg_search_set_blockers(Handle, squares, (UIntPtr)used).Check();
        }

        /// <summary>
        /// Has callback(spent, allowed) called during long queries; null for none. It cancels the
        /// query by returning true, or by an exception, which the query then throws.
        /// </summary>
        public void SetProgress(Func<ulong, ulong, bool> callback)
        {
            Native.lg_search_set_progress(Handle, callback == null ? null : Trampoline,
                Handle.ContextFor(this)).Check();
            progress = callback;
        }

        internal static SearchHandle HandleOf(Search search) => search?.Handle ?? SearchHandle.None;

        internal static Status Finish(Search search, Status status)
        {
            if (search == null) return status.Check();
            ExceptionDispatchInfo exception = search.thrown;
            search.thrown = null;
            exception?.Throw();
            return status < 0 ? status.Check(search.Message) : status;
        }

#if UNITY_5_3_OR_NEWER
        [AOT.MonoPInvokeCallback(typeof(Native.Progress))]
#endif
        static int Report(IntPtr context, ulong spent, ulong allowed)
        {
            var search = (Search)GCHandle.FromIntPtr(context).Target;
            try { return search.progress(spent, allowed) ? 1 : 0; }
            catch (Exception exception) { search.thrown = ExceptionDispatchInfo.Capture(exception); }
            return 1;
        }
    }

    /// <summary>
    /// One piece on one board, with terrain and wormholes. While no thread edits it, any number may
    /// query it, each with its own Search or none.
    /// </summary>
    public sealed class Board : IDisposable
    {
        const int UsualSteps = 256;
        readonly GridHandle handle;

        /// <summary>piece is as in "knight" or "0,3+2,2". Without bounds the board is infinite.</summary>
        public Board(string piece, Area? bounds = null)
        {
            Native.lg_grid_new(Native.Utf8(piece), Native.Optional(bounds), out handle).Check();
        }

        Board(GridHandle original) { Native.lg_grid_clone(original, out handle).Check(); }

        Board(GridHandle original, string piece) { Native.lg_grid_clone_as(original, Native.Utf8(piece), out handle).Check(); }

        public Board Clone() => new Board(handle);

        /// <summary>A copy of the same map, for another piece.</summary>
        public Board CloneAs(string piece) => new Board(handle, piece);

        public void Dispose() => handle.Dispose();

        /// <summary>null on the infinite board.</summary>
        public Area? Bounds
        {
            get
            {
                Area bounds;
                return Native.lg_grid_get_bounds(handle, out bounds) == Status.Ok ? bounds : (Area?)null;
            }
        }

        /// <summary>Row by row over area, or the whole board: 0 is a wall, 1 to 255 a cost.</summary>
        public void SetTerrain(byte[] costs, Area? area = null) =>
            Native.lg_grid_set_terrain(handle, Native.Optional(area), costs, costs.Size()).Check();

        public byte[] GetTerrain(Area? area = null)
        {
            var costs = new byte[(area ?? Bounds)?.Squares ?? 0];
            Native.lg_grid_get_terrain(handle, Native.Optional(area), costs, costs.Size()).Check();
            return costs;
        }

        public void SetCorners(Corners rule) => Native.lg_grid_set_corners(handle, rule).Check();

        public void AddWormholes(params Wormhole[] wormholes) =>
            Native.lg_grid_add_wormholes(handle, wormholes, wormholes.Size()).Check();

        /// <summary>Removes every wormhole that has one of these ids.</summary>
        public void RemoveWormholes(params ulong[] ids) =>
            Native.lg_grid_remove_wormholes(handle, ids, ids.Size()).Check();

        /// <summary>In the order added.</summary>
        public Wormhole[] GetWormholes()
        {
            Wormhole[] wormholes;
            Native.Collect(0, out wormholes, (Wormhole[] buffer, out UIntPtr count) =>
                Native.lg_grid_get_wormholes(handle, buffer, buffer.Size(), out count)).Check();
            return wormholes;
        }

        public void SetWormholeCost(uint network, uint cost) =>
            Native.lg_grid_set_wormhole_cost(handle, network, cost).Check();

        public uint GetWormholeCost(uint network)
        {
            uint cost;
            Native.lg_grid_get_wormhole_cost(handle, network, out cost).Check();
            return cost;
        }

        /// <summary>The wormhole that is cheapest to walk to and can be entered.</summary>
        public Status NearestWormhole(Square from, out Wormhole nearest, out ulong distance,
            Search search = null) =>
            Search.Finish(search, Native.lg_grid_nearest_wormhole(handle, Search.HandleOf(search),
                ref from, out nearest, out distance));

        public Status ShortestJourney(Square start, Square end, out Journey journey, Search search = null) =>
            Search.Finish(search, Native.lg_grid_shortest_journey(handle, Search.HandleOf(search),
                ref start, ref end, out journey));

        /// <summary>Writes the cost from each start to its end, or Library.NoWay.</summary>
        public Status Distances(Square[] starts, Square[] ends, ulong[] costs, Search search = null)
        {
            if (ends.Length != starts.Length) Status.BadArgument.Check("starts and ends differ in length");
            if (costs.Length < starts.Length) Status.BufferTooSmall.Check();
            return Search.Finish(search, Native.lg_grid_distances(handle, Search.HandleOf(search),
                starts, ends, starts.Size(), costs));
        }

        /// <summary>The whole cheapest way, without the start.</summary>
        public Status Path(Square start, Square end, out Step[] steps,
            PathOptions options = PathOptions.None, Search search = null)
        {
            if ((options & PathOptions.Prefix) != 0) Status.BadArgument.Check("Prefix needs your own buffer");
            return Search.Finish(search, Native.Collect(UsualSteps, out steps, (Step[] buffer, out UIntPtr count) =>
                Native.lg_grid_path(handle, Search.HandleOf(search), ref start, ref end, options,
                    buffer, buffer.Size(), out count)));
        }

        /// <summary>The same into your buffer. BufferTooSmall comes back, with the count needed.</summary>
        public Status Path(Square start, Square end, Step[] steps, out int count,
            PathOptions options = PathOptions.None, Search search = null)
        {
            UIntPtr size;
            Status status = Native.lg_grid_path(handle, Search.HandleOf(search), ref start, ref end,
                options, steps, steps.Size(), out size);
            return Counted(search, status, size, out count);
        }

        /// <summary>Every square within maxCost of start, by cost.</summary>
        public Status Range(Square start, ulong maxCost, out Step[] squares, Search search = null) =>
            Search.Finish(search, Native.Collect(UsualSteps, out squares, (Step[] buffer, out UIntPtr count) =>
                Native.lg_grid_range(handle, Search.HandleOf(search), ref start, maxCost, 0,
                    buffer, buffer.Size(), out count)));

        /// <summary>The same into your buffer. BufferTooSmall comes back, with the count needed.</summary>
        public Status Range(Square start, ulong maxCost, Step[] squares, out int count, Search search = null)
        {
            UIntPtr size;
            Status status = Native.lg_grid_range(handle, Search.HandleOf(search), ref start, maxCost, 0,
                squares, squares.Size(), out size);
            return Counted(search, status, size, out count);
        }

        /// <summary>
        /// Writes, row by row, each square's cost to its cheapest goal (outward: from it), or
        /// Library.FieldNoWay.
        /// </summary>
        public Status Field(Square[] goals, uint[] costs, uint maxCost = uint.MaxValue,
            bool outward = false, Search search = null) =>
            Search.Finish(search, Native.lg_grid_field(handle, Search.HandleOf(search),
                goals, goals.Size(), maxCost, outward ? 1u : 0u, costs, costs.Size()));

        /// <summary>An order of visiting all targets, as indices. Without an end it stops on the last.</summary>
        public Status Route(Square start, Square[] targets, out int[] order, out Route route,
            Square? end = null, Search search = null)
        {
            order = new int[targets.Length];
            Status status = Search.Finish(search, Native.lg_grid_route(handle, Search.HandleOf(search),
                ref start, Native.Optional(end), targets, targets.Size(), 0, order, out route));
            if (status != Status.Ok && status != Status.Unproved) order = Array.Empty<int>();
            return status;
        }

        /// <summary>Every free square once, beginning with the opening's squares.</summary>
        public Status Tour(out Square[] path, Square[] opening = null, bool closed = false, Search search = null)
        {
            Square[] first = opening ?? Array.Empty<Square>();
            return Search.Finish(search, Native.Collect(0, out path, (Square[] buffer, out UIntPtr count) =>
                Native.lg_grid_tour(handle, Search.HandleOf(search), first, first.Size(), closed ? 1u : 0u,
                    buffer, buffer.Size(), out count)));
        }

        static Status Counted(Search search, Status status, UIntPtr size, out int count)
        {
            count = (int)Math.Min((ulong)size, int.MaxValue);
            return status == Status.BufferTooSmall ? status : Search.Finish(search, status);
        }
    }

    sealed class GridHandle : SafeHandle
    {
        public GridHandle() : base(IntPtr.Zero, true) { }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            Native.lg_grid_free(handle);
            return true;
        }
    }

    sealed class SearchHandle : SafeHandle
    {
        // The marshaller refuses null, so this stands for NULL.
        internal static readonly SearchHandle None = new SearchHandle();
        GCHandle owner;

        public SearchHandle() : base(IntPtr.Zero, true) { }

        public override bool IsInvalid => handle == IntPtr.Zero;

        // Weak, so that a forgotten Search can still be collected.
        internal IntPtr ContextFor(Search search)
        {
            if (!owner.IsAllocated && !IsClosed) owner = GCHandle.Alloc(search, GCHandleType.Weak);
            return GCHandle.ToIntPtr(owner);
        }

        protected override bool ReleaseHandle()
        {
            Native.lg_search_free(handle);
            if (owner.IsAllocated) owner.Free();
            return true;
        }
    }

    static class Native
    {
#if (UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR
        const string Dll = "__Internal";
#else
        const string Dll = "leapgrid";
#endif
        const CallingConvention C = CallingConvention.Cdecl;

        [UnmanagedFunctionPointer(C)]
        internal delegate int Progress(IntPtr context, ulong spent, ulong allowed);

        internal delegate Status Fill<T>(T[] buffer, out UIntPtr count);

        internal static Status Check(this Status status, string detail = null)
        {
            if (status < 0) throw new LeapgridException(status, detail);
            return status;
        }

        internal static UIntPtr Size(this Array array) => (UIntPtr)array.Length;

        // An array of one, or null, is a pointer that may be NULL.
        internal static T[] Optional<T>(T? value) where T : struct =>
            value.HasValue ? new[] { value.Value } : null;

        internal static string RefuseNul(string text)
        {
            if (text != null && text.IndexOf('\0') >= 0) Status.BadArgument.Check("the text contains NUL");
            return text;
        }

        internal static byte[] Utf8(string text) =>
            text == null ? null : Encoding.UTF8.GetBytes(RefuseNul(text) + "\0");

        // Fills a new array, and once more if the guess at its size was too small.
        internal static Status Collect<T>(int guess, out T[] items, Fill<T> fill)
        {
            UIntPtr count;
            Status status = fill(items = new T[guess], out count);
            if (status == Status.BufferTooSmall) status = fill(items = new T[(ulong)count], out count);
            Array.Resize(ref items, (int)count);
            return status;
        }

        // The library's texts are IntPtr: the marshaller would free a returned string.
        [DllImport(Dll, CallingConvention = C)] internal static extern IntPtr lg_status_string(Status status);
        [DllImport(Dll, CallingConvention = C)] internal static extern uint lg_version();
        [DllImport(Dll, CallingConvention = C)] internal static extern Status lg_point_parse(byte[] text, out Square point);
        [DllImport(Dll, CallingConvention = C)] internal static extern Status lg_set_allocator(NativeAllocator[] allocator);
        [DllImport(Dll, CallingConvention = C)] internal static extern ulong lg_knight_distance(int x0, int y0, int x1, int y1);
        [DllImport(Dll, CallingConvention = C)] internal static extern Status quick_knight(Square[] pieces, UIntPtr count, out ulong moves);
        [DllImport(Dll, CallingConvention = C, BestFitMapping = false)] internal static extern Status lg_quick_knight_text(string[] pieces, UIntPtr count, out ulong moves);
        [DllImport(Dll, CallingConvention = C)] internal static extern Status piece_tour(byte[] piece, uint width, uint height, Square[] start, [Out] Square[] path, UIntPtr capacity);
        [DllImport(Dll, CallingConvention = C)] internal static extern Status lg_tour_format(ref Area bounds, Square[] path, UIntPtr count, [Out] byte[] text, UIntPtr capacity, out UIntPtr length);

        [DllImport(Dll, CallingConvention = C)] internal static extern Status lg_search_new(out SearchHandle search);
        [DllImport(Dll, CallingConvention = C)] internal static extern void lg_search_free(IntPtr search);
        [DllImport(Dll, CallingConvention = C)] internal static extern Status lg_search_set_seed(SearchHandle search, ulong seed);
        [DllImport(Dll, CallingConvention = C)] internal static extern Status lg_search_set_effort(SearchHandle search, ulong units);
        [DllImport(Dll, CallingConvention = C)] internal static extern Status lg_search_set_progress(SearchHandle search, Progress callback, IntPtr context);
        [DllImport(Dll, CallingConvention = C)] internal static extern Status lg_search_set_blockers(SearchHandle search, Square[] squares, UIntPtr count);
        [DllImport(Dll, CallingConvention = C)] internal static extern IntPtr lg_search_message(SearchHandle search);

        [DllImport(Dll, CallingConvention = C)] internal static extern Status lg_grid_new(byte[] piece, Area[] bounds, out GridHandle grid);
        [DllImport(Dll, CallingConvention = C)] internal static extern Status lg_grid_clone(GridHandle grid, out GridHandle copy);
        [DllImport(Dll, CallingConvention = C)] internal static extern Status lg_grid_clone_as(GridHandle grid, byte[] piece, out GridHandle copy);
        [DllImport(Dll, CallingConvention = C)] internal static extern void lg_grid_free(IntPtr grid);
        [DllImport(Dll, CallingConvention = C)] internal static extern Status lg_grid_get_bounds(GridHandle grid, out Area bounds);
        [DllImport(Dll, CallingConvention = C)] internal static extern Status lg_grid_set_terrain(GridHandle grid, Area[] area, byte[] costs, UIntPtr count);
        [DllImport(Dll, CallingConvention = C)] internal static extern Status lg_grid_get_terrain(GridHandle grid, Area[] area, [Out] byte[] costs, UIntPtr capacity);
        [DllImport(Dll, CallingConvention = C)] internal static extern Status lg_grid_set_corners(GridHandle grid, Corners rule);
        [DllImport(Dll, CallingConvention = C)] internal static extern Status lg_grid_add_wormholes(GridHandle grid, Wormhole[] wormholes, UIntPtr count);
        [DllImport(Dll, CallingConvention = C)] internal static extern Status lg_grid_remove_wormholes(GridHandle grid, ulong[] ids, UIntPtr count);
        [DllImport(Dll, CallingConvention = C)] internal static extern Status lg_grid_get_wormholes(GridHandle grid, [Out] Wormhole[] wormholes, UIntPtr capacity, out UIntPtr count);
        [DllImport(Dll, CallingConvention = C)] internal static extern Status lg_grid_set_wormhole_cost(GridHandle grid, uint network, uint cost);
        [DllImport(Dll, CallingConvention = C)] internal static extern Status lg_grid_get_wormhole_cost(GridHandle grid, uint network, out uint cost);

        [DllImport(Dll, CallingConvention = C)] internal static extern Status lg_grid_nearest_wormhole(GridHandle grid, SearchHandle search, ref Square from, out Wormhole nearest, out ulong distance);
        [DllImport(Dll, CallingConvention = C)] internal static extern Status lg_grid_shortest_journey(GridHandle grid, SearchHandle search, ref Square start, ref Square end, out Journey journey);
        [DllImport(Dll, CallingConvention = C)] internal static extern Status lg_grid_distances(GridHandle grid, SearchHandle search, Square[] starts, Square[] ends, UIntPtr count, [Out] ulong[] costs);
        [DllImport(Dll, CallingConvention = C)] internal static extern Status lg_grid_path(GridHandle grid, SearchHandle search, ref Square start, ref Square end, PathOptions flags, [Out] Step[] steps, UIntPtr capacity, out UIntPtr count);
        [DllImport(Dll, CallingConvention = C)] internal static extern Status lg_grid_range(GridHandle grid, SearchHandle search, ref Square start, ulong maxCost, uint flags, [Out] Step[] squares, UIntPtr capacity, out UIntPtr count);
        [DllImport(Dll, CallingConvention = C)] internal static extern Status lg_grid_field(GridHandle grid, SearchHandle search, Square[] goals, UIntPtr goalCount, uint maxCost, uint flags, [Out] uint[] costs, UIntPtr capacity);
        [DllImport(Dll, CallingConvention = C)] internal static extern Status lg_grid_route(GridHandle grid, SearchHandle search, ref Square start, Square[] end, Square[] targets, UIntPtr count, uint flags, [Out] int[] order, out Route route);
        [DllImport(Dll, CallingConvention = C)] internal static extern Status lg_grid_tour(GridHandle grid, SearchHandle search, Square[] opening, UIntPtr openingCount, uint flags, [Out] Square[] path, UIntPtr capacity, out UIntPtr count);
    }
}
