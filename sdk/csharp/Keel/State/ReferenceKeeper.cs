using System.Runtime.InteropServices;

namespace Keel;

/// <summary>A field that refers to an object. Sharing, cycles and the object's own class are all kept.</summary>
sealed class ReferenceKeeper(Type declared, Contents? usual) : Keeper
{
    const uint RunningScript = 3;

    public override IEnumerable<(Member?, Keeper)> Parts => usual?.Parts ?? [];

    public override void Save(Saver saver, ref byte place)
    {
        var target = Member.At<object?>(ref place);
        if (target is null)
            saver.Output.Put(Tag.Null);
        else if (target is Script { Class: { } owner } script)
            saver.PutBlob(RunningScript, MemoryMarshal.AsBytes([owner.Spot(script.Entity)]));
        else if (saver.Spots.TryGetValue(target, out var spot))
        {
            saver.Output.Put(Tag.Again);
            saver.Output.Put(spot);
        }
        else
            SaveObject(saver, target);
    }

    public override bool Load(ref Loader loader, ref byte place)
    {
        ref var target = ref Member.At<object?>(ref place);
        var (start, tag) = (loader.Here, loader.Input.Peek<Tag>());
        object? found;
        if (loader.Next(Tag.Null))
            found = null;
        else if (loader.Next(Tag.Again))
        {
            // Its first holder may be read later, or be a field that is gone.
            var spot = loader.Input.Take<Spot>();
            var first = loader;
            if (!loader.Objects.TryGetValue(spot, out found))
                return first.MoveTo(spot) && Load(ref first, ref place);
        }
        else if (tag == Tag.Object && loader.Objects.TryGetValue(start, out found))
            loader.Skip();
        else if (loader.Next(Tag.Object))
            found = LoadObject(ref loader, start, target);
        else
            found = loader.NextBlob(RunningScript, out var id) ? Roster.Resolve(MemoryMarshal.Read<Spot>(id)) : null;
        if (tag != Tag.Null && !declared.IsInstanceOfType(found))
            return false;
        target = found;
        return true;
    }

    void SaveObject(Saver saver, object target)
    {
        var type = target.GetType();
        var contents = type == declared ? usual : Contents.For(type);
        if (contents is null || saver.Depth == Saver.MaxDepth)
        {
            var cause = contents is null ? "cannot be saved" : $"is more than {Saver.MaxDepth} objects deep";
            Log.WarnOnce($"a `{type}` in a field of type `{declared}` {cause}; after a reload or a rewind that field is null");
            saver.Output.Put(Tag.Null);
            return;
        }
        saver.Spots[target] = saver.Here;
        saver.Output.Put(Tag.Object);
        TextKeeper.Put(saver, type == declared ? null : contents.Name);
        saver.Depth++;
        contents.Save(saver, target);
        saver.Depth--;
    }

    object? LoadObject(ref Loader loader, Spot spot, object? initial)
    {
        string? name = null;
        TextKeeper.Take(ref loader, ref name);
        var contents = name is null ? usual : GameCode.FindType(name) is { } type ? Contents.For(type) : null;
        return contents?.Load(ref loader, spot, initial);
    }
}
