namespace Keel;

/// <summary>Two floats. The arithmetic gives the same bits as Rust's <c>Vec2</c>.</summary>
public record struct Vec2(float X, float Y)
{
    /// <summary>Rightwards.</summary>
    public float X = X;
    /// <summary>Upwards.</summary>
    public float Y = Y;

    /// <summary>Both parts zero.</summary>
    public static Vec2 Zero => default;
    /// <summary>Both parts one.</summary>
    public static Vec2 One => new(1, 1);
    /// <summary>One step along +X.</summary>
    public static Vec2 UnitX => new(1, 0);
    /// <summary>One step along +Y.</summary>
    public static Vec2 UnitY => new(0, 1);

    /// <summary>The cosine and the sine of an angle in radians, bit for bit as Rust scripts get them.</summary>
    public static Vec2 FromAngle(float radians) => Bridge.FromAngle(radians);

    /// <summary>The dot product.</summary>
    public readonly float Dot(Vec2 other) => X * other.X + Y * other.Y;
    /// <summary>The length.</summary>
    public readonly float Length() => MathF.Sqrt(Dot(this));
    /// <summary>The distance to another point.</summary>
    public readonly float Distance(Vec2 other) => (this - other).Length();
    /// <summary>The same direction with length one. That of zero is not a number.</summary>
    public readonly Vec2 Normalize() => this * (1 / Length());
    /// <summary>The same direction with length one, or zero if there is none.</summary>
    public readonly Vec2 NormalizeOrZero() => 1 / Length() is var scale && float.IsFinite(scale) && scale > 0 ? this * scale : Zero;
    /// <summary>The point that fraction of the way to another.</summary>
    public readonly Vec2 Lerp(Vec2 to, float fraction) => this * (1 - fraction) + to * fraction;
    /// <summary>This with a third part.</summary>
    public readonly Vec3 Extend(float z) => new(X, Y, z);
    /// <inheritdoc/>
    public override readonly string ToString() => $"[{X}, {Y}]";

    /// <summary>Adds part by part.</summary>
    public static Vec2 operator +(Vec2 a, Vec2 b) => new(a.X + b.X, a.Y + b.Y);
    /// <summary>Subtracts part by part.</summary>
    public static Vec2 operator -(Vec2 a, Vec2 b) => new(a.X - b.X, a.Y - b.Y);
    /// <summary>The opposite.</summary>
    public static Vec2 operator -(Vec2 a) => new(-a.X, -a.Y);
    /// <summary>Multiplies part by part.</summary>
    public static Vec2 operator *(Vec2 a, Vec2 b) => new(a.X * b.X, a.Y * b.Y);
    /// <summary>Scales.</summary>
    public static Vec2 operator *(Vec2 a, float scale) => new(a.X * scale, a.Y * scale);
    /// <summary>Scales.</summary>
    public static Vec2 operator *(float scale, Vec2 a) => a * scale;
    /// <summary>Divides each part.</summary>
    public static Vec2 operator /(Vec2 a, float divisor) => new(a.X / divisor, a.Y / divisor);
}
