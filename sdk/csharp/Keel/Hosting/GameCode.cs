using System.Reflection;
using System.Runtime.Loader;

namespace Keel;

/// <summary>One build of the game, in a load context that goes when the next build has taken over.</summary>
sealed class GameCode() : AssemblyLoadContext(Name, isCollectible: true)
{
    public new const string Name = "Game";

    [ThreadStatic] static int constructing;
    static GameCode? running, prepared;

    readonly Dictionary<string, Type?> types = [];
    ScriptClass[] classes = [];
    NodeClass[] nodes = [];

    public static bool IsConstructing => constructing > 0;

    /// <summary>Loads a build beside the running one, and says what is wrong with it. An error leaves nothing to switch to.</summary>
    public static List<Diagnostic> Prepare(byte[] image, byte[] symbols)
    {
        Retire(ref prepared);
        List<Diagnostic> found = [];
        prepared = new();
        if (image.Length > 0)
            prepared.Survey(prepared.LoadFromStream(new MemoryStream(image), new MemoryStream(symbols)).GetTypes(), found);
        if (found.Exists(each => each.Error))
            Retire(ref prepared);
        return found;
    }

    /// <summary>Drops every instance and the running code, and runs what was prepared, if anything.</summary>
    public static void Switch()
    {
        Retire(ref running);
        (running, prepared) = (prepared, null);
        Roster.Replace(running?.classes ?? []);
        NodeClass.All = (running?.nodes ?? []).ToDictionary(node => node.Info.Name);
        Log.ForgetWarnings();
    }

    /// <summary>Runs a constructor, which may not call the engine: it runs again at each reload and rewind.</summary>
    public static object Construct(Type type)
    {
        if (type.GetConstructor(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic, []) is null && !type.IsValueType)
            throw new KeelException("it needs a constructor with no parameters; give it public fields in their place");
        constructing++;
        try
        {
            return Activator.CreateInstance(type, nonPublic: true)!;
        }
        finally
        {
            constructing--;
        }
    }

    /// <summary>The present type of a name that any build saved.</summary>
    public static Type? FindType(string name)
    {
        if (running is not { } code)
            return null;
        if (!code.types.TryGetValue(name, out var type))
            code.types[name] = type = Type.GetType(name, assembly => code.LoadFromAssemblyName(new(assembly.Name!)), null);
        return type;
    }

    protected override Assembly? Load(AssemblyName name) => name.Name == nameof(Keel) ? typeof(Script).Assembly : null;

    static void Retire(ref GameCode? code)
    {
        if (code is null)
            return;
        // The runtime holds a context that is unloading, and through these fields it would hold its own types.
        (code.classes, code.nodes) = ([], []);
        code.types.Clear();
        Retired.Add(code);
        code = null;
    }

    void Survey(Type[] all, List<Diagnostic> found)
    {
        classes = Describe<Script, ScriptClass>(all, type => new(type), each => each.Name, found);
        nodes = Describe<TreeNode, NodeClass>(all, type => new(type), each => each.Info.Name, found);
        var layouts = classes.Select(each => each.Layout).Concat(nodes.Select(each => each.Layout));
        var warnings = layouts.SelectMany(layout => layout.Warnings).Concat(Audit.Statics(all))
            .Concat(classes.SelectMany(each => Audit.Callbacks(each.Layout.Type)));
        found.AddRange(warnings.Select(warning => new Diagnostic { Message = warning }));
    }

    static T[] Describe<TBase, T>(Type[] all, Func<Type, T> describe, Func<T, string> name, List<Diagnostic> found)
    {
        var described = new SortedDictionary<string, T>(StringComparer.Ordinal);
        foreach (var type in all.Where(type => type.IsAssignableTo(typeof(TBase)) && !type.IsAbstract && !type.ContainsGenericParameters))
        {
            try
            {
                if (describe(type) is var each && !described.TryAdd(name(each), each))
                    throw new KeelException($"another class is named `{name(each)}` too; rename one, or mark it [Named(\"OTHER\")]");
            }
            catch (Exception error)
            {
                var cause = error is TargetInvocationException { InnerException: { } inner } ? Trace.Of(inner) : error.Message;
                found.Add(new() { Message = $"`{type.FullName}` cannot be made: {cause}", Error = true });
            }
        }
        return [.. described.Values];
    }
}
