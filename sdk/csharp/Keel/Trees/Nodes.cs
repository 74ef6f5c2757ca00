namespace Keel;

/// <summary>A node for behavior trees. The class <c>TakeCover</c> is the type <c>take_cover</c>, unless it is <c>[Named]</c>.</summary>
/// <remarks>
/// Public fields are its parameters. Private ones are kept for each agent, from one run to the next too. One object serves the agents
/// in turn, so keep no reference to it. An exception is logged, and counts as a failure.
/// </remarks>
public abstract class TreeNode : Scripted
{
    private protected TreeNode() { }

    /// <summary>The seconds between the agent's ticks; in a service, between its runs.</summary>
    [field: NonSerialized]
    public float Dt { get; internal set; }

    internal abstract NodeKind Kind { get; }

    internal abstract Status Handle(NodeEvent given);

    private protected static Status From(bool success) => success ? Status.Success : Status.Failure;
}

/// <summary>A leaf that does something. Each start is followed by exactly one finish or abort.</summary>
public abstract class TreeAction : TreeNode
{
    internal sealed override NodeKind Kind => NodeKind.Action;

    /// <summary>It starts. The first tick follows at once.</summary>
    protected virtual void OnStart() { }

    /// <summary>It does one tick's work.</summary>
    protected abstract Status OnTick();

    /// <summary>It has succeeded or failed.</summary>
    protected virtual void OnFinish(Status result) { }

    /// <summary>It is cut short.</summary>
    protected virtual void OnAbort() { }

    internal sealed override Status Handle(NodeEvent given)
    {
        var status = Status.Failure;
        if (given == NodeEvent.Abort)
        {
            OnAbort();
            return status;
        }
        try
        {
            if (given == NodeEvent.Start)
                OnStart();
            var ticked = OnTick();
            return status = ticked is Status.Success or Status.Running ? ticked : Status.Failure;
        }
        finally
        {
            if (status != Status.Running)
                OnFinish(status);
        }
    }
}

/// <summary>A test, for a node's <c>conditions</c> or as a leaf. It may be asked more than once in a tick.</summary>
public abstract class TreeCondition : TreeNode
{
    /// <summary>Whether it reads only the blackboard, and so needs checking only when keys change and not at every tick.</summary>
    protected internal virtual bool BlackboardOnly => false;

    internal sealed override NodeKind Kind => NodeKind.Condition;

    /// <summary>Whether it holds.</summary>
    protected abstract bool Check();

    internal sealed override Status Handle(NodeEvent given) => From(Check());
}

/// <summary>Gates one child, or rewrites its result. Each start is followed by exactly one finish or abort.</summary>
public abstract class TreeDecorator : TreeNode
{
    internal sealed override NodeKind Kind => NodeKind.Decorator;

    /// <summary>Whether the child may start. If not, the decorator fails without starting.</summary>
    protected virtual bool Allows() => true;

    /// <summary>It starts, just before its child.</summary>
    protected virtual void OnStart() { }

    /// <summary>The child has ended. Returns whether the decorator succeeds.</summary>
    protected virtual bool OnFinish(bool succeeded) => succeeded;

    /// <summary>It is cut short, just after its child.</summary>
    protected virtual void OnAbort() { }

    internal sealed override Status Handle(NodeEvent given)
    {
        switch (given)
        {
            case NodeEvent.Check: return From(Allows());
            case NodeEvent.Start: OnStart(); return Status.Success;
            case NodeEvent.Abort: OnAbort(); return Status.Failure;
            default: return From(OnFinish(given == NodeEvent.ChildSucceeded));
        }
    }
}

/// <summary>Work in a node's <c>services</c>, done as the node starts and then on an interval while it runs.</summary>
public abstract class TreeService : TreeNode
{
    internal sealed override NodeKind Kind => NodeKind.Service;

    /// <summary>It does its work once.</summary>
    protected abstract void Run();

    internal sealed override Status Handle(NodeEvent given)
    {
        Run();
        return Status.Success;
    }
}
