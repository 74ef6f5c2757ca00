namespace Keel;

/// <summary>Scripts that were reached before they started, as on an entity that was spawned in the same callback.</summary>
/// <remarks>
/// Their public fields go to the world when the batch ends. The object itself becomes the instance, so a reference to it stays
/// good. Its private fields count only if it starts within the step; later than that, a snapshot could have missed them.
/// </remarks>
static class Newcomers
{
    static readonly Dictionary<(ScriptClass, Entity), (Script Script, ulong? Step)> waiting = [];
    /// <summary>Those reached in this batch, each with its public fields as the world has them.</summary>
    static readonly OrderedDictionary<Script, byte[]> reached = new(ReferenceEqualityComparer.Instance);

    public static Script? Reach(ScriptClass owner, Entity entity)
    {
        if (waiting.TryGetValue((owner, entity), out var known) && reached.ContainsKey(known.Script))
            return known.Script;
        if (Scripting.Row(entity, owner.Name, owner.Shape, Part.Public) is not { } row)
            return null;
        var script = Admit(owner, entity);
        waiting[(owner, entity)] = (script, Host.Time.Step);
        var fields = new Reader(reached[script] = row);
        owner.Layout.Update(ref fields, script);
        return script;
    }

    /// <summary>The object for a saved reference to a script that has still not started.</summary>
    public static Script Await(ScriptClass owner, Entity entity) =>
        (waiting.TryGetValue((owner, entity), out var known) ? known : waiting[(owner, entity)] = (owner.Create(entity), null)).Item1;

    /// <summary>The object for a script that starts now.</summary>
    public static Script Admit(ScriptClass owner, Entity entity)
    {
        if (!waiting.Remove((owner, entity), out var known))
            return owner.Create(entity);
        if (known.Step != Host.Time.Step && owner.Create(entity) is var fresh)
            foreach (var field in Member.FieldsOf(owner.Layout.Type))
                field.SetValue(known.Script, field.GetValue(fresh));
        return known.Script;
    }

    /// <summary>Reads an entity's newcomers again, after something else has written their fields.</summary>
    public static void Refresh(Entity entity)
    {
        foreach (var script in reached.Keys.Where(script => script.Entity == entity).ToArray())
        {
            reached.Remove(script);
            Reach(script.Class!, entity);
        }
    }

    public static void Publish()
    {
        for (var at = 0; at < reached.Count; at++)
        {
            var ((script, known), row) = (reached.GetAt(at), new Writer());
            script.Class!.Layout.Pack(row, [script]);
            if (row.Written.SequenceEqual(known))
                continue;
            reached.SetAt(at, row.Written.ToArray());
            Scripting.SetRow(script.Entity, script.Class.Name, Part.Public, row.Written.ToArray());
        }
    }

    public static void EndBatch()
    {
        try
        {
            Publish();
        }
        catch (KeelException error)
        {
            Log.Error($"the fields of a script that has not started were refused: {error.Message}");
        }
        reached.Clear();
    }

    /// <summary>Lets go of those whose entity is gone.</summary>
    public static void Prune()
    {
        foreach (var (key, (script, _)) in waiting)
            if (!script.Entity.Exists && waiting.Remove(key))
                script.Class = null;
    }

    public static void Drop() => waiting.Clear();
}
