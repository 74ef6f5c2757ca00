using System.Reflection;
using System.Runtime.InteropServices;

namespace Keel;

/// <summary>A type whose memory is its packed form.</summary>
sealed class PlainPacker(string name, int size) : Packer
{
    public int Size => size;
    public override Value Schema => name;
    public override void Pack(Writer output, ref byte place) => output.PutRaw(MemoryMarshal.CreateSpan(ref place, size));
    public override void Unpack(ref Reader input, ref byte place) => input.TakeRaw(size).CopyTo(MemoryMarshal.CreateSpan(ref place, size));
}

/// <summary>A field that nobody set is all zeros in C#, which is no rotation at all; it is sent as the identity.</summary>
sealed class RotationPacker : Packer
{
    public override Value Schema => "rotation";
    public override void Pack(Writer output, ref byte place) => output.Put(Mended(Member.At<Quat>(ref place)));
    public override void Unpack(ref Reader input, ref byte place) => Member.At<Quat>(ref place) = input.Take<Quat>();
    static Quat Mended(Quat rotation) => rotation == default ? Quat.Identity : rotation;
}

sealed class TextPacker : Packer
{
    public override Value Schema => "string";
    public override void Pack(Writer output, ref byte place) => output.PutText(Member.At<string?>(ref place));
    public override void Unpack(ref Reader input, ref byte place) => Member.At<string>(ref place) = input.TakeText();
}

sealed class AssetPacker : Packer
{
    public override Value Schema => "asset";
    public override void Pack(Writer output, ref byte place) => output.PutText(Member.At<Asset>(ref place).ToString());
    public override void Unpack(ref Reader input, ref byte place) => Member.At<Asset>(ref place) = input.TakeText();
}

sealed class BytesPacker : Packer
{
    public override Value Schema => "bytes";
    public override void Pack(Writer output, ref byte place) => output.PutCounted(Member.At<byte[]?>(ref place));
    public override void Unpack(ref Reader input, ref byte place) => Member.At<byte[]>(ref place) = input.TakeCounted().ToArray();
}

sealed class ValuePacker : Packer
{
    public override Value Schema => "any";
    public override void Pack(Writer output, ref byte place) => Member.At<Value>(ref place).Pack(output);
    public override void Unpack(ref Reader input, ref byte place) => Member.At<Value>(ref place) = Value.Unpack(ref input);
}

/// <summary>An enum crosses as the position of its name, whatever numbers it was given.</summary>
sealed class EnumPacker<T> : Packer where T : struct, Enum
{
    readonly T[] values = [.. Members.Select(member => (T)member.GetValue(null)!)];

    static IEnumerable<FieldInfo> Members => typeof(T).GetFields(BindingFlags.Public | BindingFlags.Static).OrderBy(m => m.MetadataToken);

    public override Value Schema => Value.Map(("enum", Value.List(Members.Select(Name))));

    public override void Pack(Writer output, ref byte place)
    {
        var value = Member.At<T>(ref place);
        var position = Array.IndexOf(values, value);
        if (position < 0 && !value.Equals(default(T)))
            throw new KeelException($"{value} is not one of the names of `{typeof(T)}`");
        output.Put(Math.Max(position, 0));
    }

    public override void Unpack(ref Reader input, ref byte place) => Member.At<T>(ref place) = values[input.Take<int>()];

    static Value Name(FieldInfo member) => member.GetCustomAttribute<NamedAttribute>()?.Name ?? Member.SnakeCase(member.Name);
}
