using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text;

namespace Keel;

/// <summary>Reads what a <see cref="Writer"/> or the engine packed. Reading past the end throws.</summary>
ref struct Reader(ReadOnlySpan<byte> bytes)
{
    const int ShortText = 64;
    static readonly string?[] recent = new string?[4093];

    readonly ReadOnlySpan<byte> bytes = bytes;

    public int Position { get; set; }

    public readonly T Peek<T>() where T : unmanaged => MemoryMarshal.Read<T>(bytes[Position..]);

    public T Take<T>() where T : unmanaged => MemoryMarshal.Read<T>(TakeRaw(Unsafe.SizeOf<T>()));

    public ReadOnlySpan<byte> TakeCounted() => TakeRaw(Take<int>());

    /// <summary>Text that came lately, such as a timer's name, is given again, so that a steady frame allocates nothing.</summary>
    public string TakeText()
    {
        var text = TakeCounted();
        if (text.Length > ShortText)
            return Encoding.UTF8.GetString(text);
        var hash = 0u;
        foreach (var letter in text)
            hash = hash * 31 + letter;
        ref var slot = ref recent[hash % recent.Length];
        return slot is { } known && Ascii.Equals(text, known) ? known : slot = Encoding.UTF8.GetString(text);
    }

    /// <summary>Takes these bytes if they come next.</summary>
    public bool Skip(ReadOnlySpan<byte> expected)
    {
        var matches = bytes[Position..].StartsWith(expected);
        Position += matches ? expected.Length : 0;
        return matches;
    }

    public ReadOnlySpan<byte> TakeRaw(int count)
    {
        var taken = bytes.Slice(Position, count);
        Position += count;
        return taken;
    }
}
