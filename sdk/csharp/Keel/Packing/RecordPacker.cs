using System.Reflection;

namespace Keel;

/// <summary>The public fields of a struct, a script or a tree node. <paramref name="fresh"/> gives their defaults.</summary>
sealed class RecordPacker((Member Member, Packer Packer)[] fields, Func<object> fresh) : Packer
{
    public (Member Member, Packer Packer)[] Fields => fields;

    public override Value Schema
    {
        get
        {
            var defaults = fresh();
            var described = fields.Select(each => (each.Member.SchemaName, Describe(each.Member, each.Packer, defaults)));
            return Value.Map(("record", Value.Map(described)));
        }
    }

    /// <summary>Those public fields of a class that have a schema.</summary>
    public static RecordPacker ForClass(Type type, Func<object> fresh) =>
        new([.. Paired(Member.FieldsOf(type).Where(IsPublic), []).Where(pair => pair.Packer is not null)!], fresh);

    /// <summary>Null unless all of the struct is public and has a schema, since the rest would be lost on the way.</summary>
    public static RecordPacker? ForStruct(Type type, Type[] within)
    {
        if (!type.IsValueType || type.IsPrimitive || type.IsByRefLike || within.Contains(type) || !Member.FieldsOf(type).All(IsPublic))
            return null;
        var paired = Paired(Member.FieldsOf(type), [.. within, type]).ToArray();
        return paired.Any(pair => pair.Packer is null) ? null : new(paired!, () => Activator.CreateInstance(type)!);
    }

    /// <summary>Whether a field is public, or backs a property that anyone may set.</summary>
    public static bool IsPublic(FieldInfo field) =>
        field.IsPublic || field.Name[0] == '<' && field.DeclaringType!.GetProperty(Member.NameOf(field))?.SetMethod?.IsPublic == true;

    public override void Pack(Writer output, ref byte place)
    {
        foreach (var (member, packer) in fields)
            packer.Pack(output, ref member.In(ref place));
    }

    public override void Unpack(ref Reader input, ref byte place)
    {
        foreach (var (member, packer) in fields)
            packer.Unpack(ref input, ref member.In(ref place));
    }

    /// <summary>Unpacks only the fields that differ, so that a list which is the same stays the same object.</summary>
    public void Update(ref Reader input, object owner, Writer scratch)
    {
        foreach (var (member, packer) in fields)
        {
            ref var place = ref member.In(ref Member.Start(owner));
            if (member.Field.FieldType.IsValueType && packer is not (RecordPacker or AssetPacker))
            {
                packer.Unpack(ref input, ref place);
                continue;
            }
            scratch.Length = 0;
            packer.Pack(scratch, ref place);
            if (!input.Skip(scratch.Written))
                packer.Unpack(ref input, ref place);
        }
    }

    static IEnumerable<(Member Member, Packer? Packer)> Paired(IEnumerable<FieldInfo> fields, Type[] within)
    {
        var nullability = new NullabilityInfoContext();
        return fields.Select(field => (new Member(field), For(field.FieldType, nullability.Create(field), within)));
    }

    static Value Describe(Member member, Packer packer, object defaults)
    {
        var packed = new Writer();
        packer.Pack(packed, ref member.In(ref Member.Start(defaults)));
        List<(string, Value)> options = [("type", packer.Schema), ("packed_default", Value.Bytes(packed.Written.ToArray()))];
        if (member.Field.GetCustomAttribute<DocAttribute>() is { } doc)
            options.Add(("doc", doc.Text));
        if (member.Field.GetCustomAttribute<WasAttribute>() is { } was)
            options.Add(("was", Value.List(was.Names.Select(name => (Value)Member.SnakeCase(name)))));
        if (member.Field.GetCustomAttribute<FieldAttribute>() is { } field)
        {
            options.AddRange(("holds", field.Holds), ("unit", field.Unit));
            (string Name, double Bound)[] bounds = [("min", field.Min), ("max", field.Max)];
            options.AddRange(bounds.Where(each => double.IsFinite(each.Bound)).Select(each => (each.Name, (Value)each.Bound)));
        }
        return Value.Map(options);
    }
}
