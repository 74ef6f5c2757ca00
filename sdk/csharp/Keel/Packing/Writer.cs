using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text;

namespace Keel;

/// <summary>Collects bytes in the engine's packed form: little-endian, with no padding.</summary>
sealed class Writer
{
    byte[] bytes = new byte[256];

    public int Length { get; set; }
    public Span<byte> Written => bytes.AsSpan(0, Length);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void Put<T>(T plain) where T : unmanaged =>
        Unsafe.WriteUnaligned(ref MemoryMarshal.GetReference(Extend(Unsafe.SizeOf<T>())), plain);

    public void PutRaw(ReadOnlySpan<byte> raw) => raw.CopyTo(Extend(raw.Length));

    public void PutCounted(ReadOnlySpan<byte> raw)
    {
        Put(raw.Length);
        PutRaw(raw);
    }

    public void PutText(ReadOnlySpan<char> text)
    {
        var length = Encoding.UTF8.GetByteCount(text);
        Put(length);
        Encoding.UTF8.GetBytes(text, Extend(length));
    }

    /// <summary>Leaves room for a count of bytes, which <see cref="EndCounted"/> fills in.</summary>
    public int BeginCounted()
    {
        Put(0);
        return Length;
    }

    public void EndCounted(int start) => MemoryMarshal.Write(bytes.AsSpan(start - sizeof(int)), Length - start);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public Span<byte> Extend(int count)
    {
        if (bytes.Length - Length < count)
            Grow(count);
        Length += count;
        return bytes.AsSpan(Length - count, count);
    }

    void Grow(int count) => Array.Resize(ref bytes, (int)Math.Min(2 * ((long)Length + count), Array.MaxLength));
}
