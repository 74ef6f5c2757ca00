using System.Reflection;

namespace Keel;

/// <summary>The fields of a struct or a class, matched by name. One that was not saved keeps the value that it was made with.</summary>
sealed class RecordKeeper(Type type, Func<FieldInfo, bool>? chosen = null) : Keeper
{
    readonly record struct Slot(uint Name, uint[] Was, Member Member, Keeper Keeper);

    Slot[]? slots;

    // Found on first use, since a type may hold itself.
    Slot[] Slots => slots ??= Find();

    public override IEnumerable<(Member?, Keeper)> Parts => Slots.Select(slot => ((Member?)slot.Member, slot.Keeper));

    public override void Save(Saver saver, ref byte place)
    {
        saver.Begin(Tag.Record, Slots.Length);
        foreach (ref var slot in Slots.AsSpan())
        {
            saver.Output.Put(slot.Name);
            slot.Keeper.Save(saver, ref slot.Member.In(ref place));
        }
    }

    public override bool Load(ref Loader loader, ref byte place)
    {
        if (!loader.Next(Tag.Record))
            return false;
        for (int saved = 0, count = loader.Input.Take<int>(); saved < count; saved++)
        {
            var name = loader.Input.Take<uint>();
            var position = saved < Slots.Length && Slots[saved].Name == name ? saved : Search(name);
            if (position < 0)
                loader.Skip();
            else if (Slots[position] is var slot && !loader.LoadOrSkip(slot.Keeper, ref slot.Member.In(ref place)))
                Log.WarnOnce($"`{type.Name}.{slot.Member.Name}` cannot hold the value that it had before, so it starts afresh");
        }
        return true;
    }

    int Search(uint name) => Array.FindIndex(Slots, slot => slot.Name == name) is >= 0 and var position
        ? position
        : Array.FindIndex(Slots, slot => slot.Was.Contains(name));

    Slot[] Find()
    {
        List<Slot> found = [];
        foreach (var field in Member.FieldsOf(type).Where(chosen ?? (_ => true)))
        {
            var member = new Member(field);
            // A class and its base may each have a private field of one name.
            var isSecond = found.Exists(slot => slot.Member.Name == member.Name);
            var name = Hash(isSecond ? $"{field.DeclaringType!.Name}.{member.Name}" : member.Name);
            var was = field.GetCustomAttribute<WasAttribute>()?.Names ?? [];
            found.Add(new(name, [.. was.Select(Hash)], member, For(field.FieldType)));
        }
        return [.. found];
    }
}
