namespace Keel;

/// <summary>A seeded generator (SplitMix64), with the same sequence as Rust's. Keep it in a field that is not <c>readonly</c>.</summary>
public struct Random(ulong seed)
{
    ulong state = seed;

    /// <summary>64 random bits.</summary>
    public ulong Bits()
    {
        state += 0x9E37_79B9_7F4A_7C15;
        var mixed = (state ^ (state >> 30)) * 0xBF58_476D_1CE4_E5B9;
        mixed = (mixed ^ (mixed >> 27)) * 0x94D0_49BB_1331_11EB;
        return mixed ^ (mixed >> 31);
    }

    /// <summary>A number from <paramref name="start"/> up to <paramref name="end"/>.</summary>
    public float Range(float start, float end) => start + (end - start) * ((float)(Bits() >> 40) / (1 << 24));

    /// <summary>A whole number from zero up to, but not including, <paramref name="count"/>.</summary>
    public int Below(int count)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(count);
        return (int)Math.BigMul(Bits(), (ulong)count, out _);
    }
}
