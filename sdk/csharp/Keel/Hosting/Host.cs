using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Text;

namespace Keel;

/// <summary>Where the <c>csharp</c> module enters.</summary>
static unsafe class Host
{
    public static Time Time;

    /// <summary>Requests nest, so each takes a writer of its own.</summary>
    [ThreadStatic] static Stack<Writer>? writers;

    /// <summary>The module's name in the config.</summary>
    public static string Module { get; private set; } = "";
    /// <summary>How many batches of callbacks have ended.</summary>
    public static ulong Batches { get; private set; }
    public static string Project { get; private set; } = "";

    /// <summary>Serves one request. Its answer is the result if this returns zero, and otherwise the text of an error.</summary>
    [UnmanagedCallersOnly]
    public static uint Enter(Port* port, Request request, byte* input, nint length)
    {
        var outer = Bridge.Current;
        var (output, status) = ((writers ??= []).TryPop(out var spare) ? spare : new(), 0u);
        Bridge.Current = port->Call is null ? null : port;
        Bridge.Adopt(port);
        try
        {
            var reader = new Reader(new(input, checked((int)length)));
            Serve(request, ref reader, output);
        }
        catch (Exception error)
        {
            (output.Length, status) = (0, 1);
            output.PutRaw(Encoding.UTF8.GetBytes(error is KeelException ? error.Message : error.ToString()));
        }
        fixed (byte* answer = output.Written)
            port->Answer(port, answer, output.Length);
        output.Length = 0;
        writers.Push(output);
        Bridge.Current = outer;
        return status;
    }

    /// <summary>Comes before any callback. The request's next part is the time.</summary>
    public static void BeginBatch(ref Reader input)
    {
        Time = Packer<Time>.Unpack(ref input);
        Roster.Wake();
        if (Time.Simulating)
            Newcomers.Prune();
    }

    public static void EndBatch()
    {
        Batches++;
        Transforms.EndBatch();
        Newcomers.EndBatch();
    }

    static void Serve(Request request, ref Reader input, Writer output)
    {
        switch (request)
        {
            case Request.Compile: Packer<Compiled>.Pack(output, Compiler.Compile(Packer<CompileOrder>.Unpack(ref input))); break;
            case Request.Sweep: output.Put(Retired.Sweep()); break;
            case Request.Prepare: Packer<List<Diagnostic>>.Pack(output, Prepare(ref input)); break;
            case Request.Switch: GameCode.Switch(); break;
            case Request.Measure: Packer<Memory>.Pack(output, Measure()); break;
            case Request.Classes: Packer<List<ClassInfo>>.Pack(output, Roster.Infos); break;
            case Request.Nodes: Packer<List<NodeType>>.Pack(output, [.. NodeClass.All.Values.Select(node => node.Info)]); break;
            case Request.RunNode: NodeClass.Serve(ref input, output); break;
            default: Roster.Serve(request, ref input, output); break;
        }
    }

    static List<Diagnostic> Prepare(ref Reader input)
    {
        if (Module is "")
            SurviveThreads();
        (Module, Project) = (input.TakeText(), input.TakeText());
        return GameCode.Prepare(input.TakeCounted().ToArray(), input.TakeCounted().ToArray());
    }

    static Memory Measure() => new()
    {
        OldBuilds = (uint)Retired.Alive,
        Heap = (ulong)GC.GetTotalMemory(false),
        Allocated = (ulong)GC.GetAllocatedBytesForCurrentThread(),
    };

    /// <summary>An exception on a thread that a script started would otherwise end the game.</summary>
    static void SurviveThreads()
    {
        try
        {
            ExceptionHandling.SetUnhandledExceptionHandler(error =>
            {
                Log.Error($"a C# thread ended: {Trace.Of(error)}");
                return true;
            });
        }
        catch (InvalidOperationException)
        {
            // An earlier build of this library has set one, and there is only one to a process.
        }
    }
}
