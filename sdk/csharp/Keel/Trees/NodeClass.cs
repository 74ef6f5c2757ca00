using System.Reflection;
using System.Runtime.InteropServices;

namespace Keel;

/// <summary>A class of tree nodes. The <c>behavior</c> module keeps each agent's state, and brings it with each call.</summary>
sealed class NodeClass
{
    readonly Saver saver = new();
    readonly Dictionary<Spot, object> objects = [];
    readonly Writer states = new();
    /// <summary>Marks the state that this build saved, which sets every field and so can be read into a used object.</summary>
    readonly int build;
    TreeNode node;

    public NodeClass(Type type)
    {
        (Layout, build) = (new(type), type.Module.ModuleVersionId.GetHashCode() | 1);
        node = (TreeNode)Layout.Create();
        Info = new()
        {
            Name = type.GetCustomAttribute<NamedAttribute>()?.Name ?? Member.SnakeCase(type.Name),
            Kind = node.Kind,
            Doc = Layout.Doc,
            Params = Layout.Schema,
            State = Value.Map(("record", HasState ? Value.Map(("build", "i32"), ("fields", "bytes")) : Value.Map())),
            BlackboardOnly = node is TreeCondition { BlackboardOnly: true },
        };
    }

    public static Dictionary<string, NodeClass> All { get; set; } = [];

    public Layout Layout { get; }
    public NodeType Info { get; }

    bool HasState => Layout.Private.Length > 0;

    /// <summary>Reads a <c>NodeCall</c> and writes a <c>NodeReply</c>, in place, since either would be an allocation.</summary>
    public static void Serve(ref Reader call, Writer reply)
    {
        Host.BeginBatch(ref call);
        try
        {
            var name = call.TakeText();
            (All.GetValueOrDefault(name) ?? throw new KeelException($"there is no C# node `{name}`")).Run(ref call, reply);
        }
        finally
        {
            Host.EndBatch();
        }
    }

    void Run(ref Reader call, Writer reply)
    {
        var given = call.Take<NodeEvent>();
        var agents = Roster.Entities(ref call);
        var dts = MemoryMarshal.Cast<byte, float>(call.TakeRaw(call.Take<int>() * sizeof(float)));
        var parameters = new Reader(call.TakeCounted());
        var vary = call.Take<bool>();
        var before = new Reader(call.TakeCounted());
        string? firstError = null;
        Transforms.BeginBatch(agents.Length);
        states.Length = 0;
        reply.Put(agents.Length);
        for (var at = 0; at < agents.Length; at++)
        {
            Load(ref before);
            parameters.Position = vary ? parameters.Position : 0;
            Layout.Update(ref parameters, node);
            (node.Owner, node.Dt) = (agents[at], dts[at]);
            reply.Put(Handle(given, ref firstError));
            Save();
        }
        reply.PutCounted(states.Written);
        reply.PutText(firstError);
    }

    Status Handle(NodeEvent given, ref string? firstError)
    {
        try
        {
            return node.Handle(given);
        }
        catch (Exception error)
        {
            firstError ??= Trace.Of(error);
            return Status.Failure;
        }
    }

    void Load(ref Reader before)
    {
        if (!HasState)
            return;
        if (before.Take<int>() != build)
            node = (TreeNode)Layout.Create();
        if (before.TakeCounted() is [_, ..] fields && new Loader(default, fields, objects) is var loader)
            Layout.State.Load(ref loader, ref Member.Start(node));
        objects.Clear();
    }

    void Save()
    {
        if (!HasState)
            return;
        states.Put(build);
        saver.SaveRow(states, default, Layout.State, node);
        saver.Spots.Clear();
    }
}
