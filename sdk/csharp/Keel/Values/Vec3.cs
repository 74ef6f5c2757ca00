namespace Keel;

/// <summary>Three floats. The arithmetic gives the same bits as Rust's <c>Vec3</c>, which <c>System.Numerics</c> would not.</summary>
public record struct Vec3(float X, float Y, float Z)
{
    /// <summary>Rightwards.</summary>
    public float X = X;
    /// <summary>Upwards.</summary>
    public float Y = Y;
    /// <summary>Backwards.</summary>
    public float Z = Z;

    /// <summary>All parts zero.</summary>
    public static Vec3 Zero => default;
    /// <summary>All parts one.</summary>
    public static Vec3 One => new(1, 1, 1);
    /// <summary>One step to the right.</summary>
    public static Vec3 UnitX => new(1, 0, 0);
    /// <summary>One step up.</summary>
    public static Vec3 UnitY => new(0, 1, 0);
    /// <summary>One step back. Forward is its opposite.</summary>
    public static Vec3 UnitZ => new(0, 0, 1);

    /// <summary>The dot product.</summary>
    public readonly float Dot(Vec3 other) => X * other.X + Y * other.Y + Z * other.Z;
    /// <summary>The cross product.</summary>
    public readonly Vec3 Cross(Vec3 other) => new(Y * other.Z - other.Y * Z, Z * other.X - other.Z * X, X * other.Y - other.X * Y);
    /// <summary>The length.</summary>
    public readonly float Length() => MathF.Sqrt(Dot(this));
    /// <summary>The distance to another point.</summary>
    public readonly float Distance(Vec3 other) => (this - other).Length();
    /// <summary>The same direction with length one. That of zero is not a number.</summary>
    public readonly Vec3 Normalize() => this * (1 / Length());
    /// <summary>The same direction with length one, or zero if there is none.</summary>
    public readonly Vec3 NormalizeOrZero() => 1 / Length() is var scale && float.IsFinite(scale) && scale > 0 ? this * scale : Zero;
    /// <summary>The point that fraction of the way to another.</summary>
    public readonly Vec3 Lerp(Vec3 to, float fraction) => this * (1 - fraction) + to * fraction;
    /// <summary>This without its third part.</summary>
    public readonly Vec2 Truncate() => new(X, Y);
    /// <inheritdoc/>
    public override readonly string ToString() => $"[{X}, {Y}, {Z}]";

    /// <summary>The point that distance nearer to another, and never past it.</summary>
    public readonly Vec3 MoveTowards(Vec3 to, float distance)
    {
        var length = (to - this).Length();
        return length <= distance || length <= 1e-4f ? to : this + (to - this) / length * distance;
    }

    /// <summary>Adds part by part.</summary>
    public static Vec3 operator +(Vec3 a, Vec3 b) => new(a.X + b.X, a.Y + b.Y, a.Z + b.Z);
    /// <summary>Subtracts part by part.</summary>
    public static Vec3 operator -(Vec3 a, Vec3 b) => new(a.X - b.X, a.Y - b.Y, a.Z - b.Z);
    /// <summary>The opposite.</summary>
    public static Vec3 operator -(Vec3 a) => new(-a.X, -a.Y, -a.Z);
    /// <summary>Multiplies part by part.</summary>
    public static Vec3 operator *(Vec3 a, Vec3 b) => new(a.X * b.X, a.Y * b.Y, a.Z * b.Z);
    /// <summary>Scales.</summary>
    public static Vec3 operator *(Vec3 a, float scale) => new(a.X * scale, a.Y * scale, a.Z * scale);
    /// <summary>Scales.</summary>
    public static Vec3 operator *(float scale, Vec3 a) => a * scale;
    /// <summary>Divides each part.</summary>
    public static Vec3 operator /(Vec3 a, float divisor) => new(a.X / divisor, a.Y / divisor, a.Z / divisor);
}

/// <summary>Four floats.</summary>
public record struct Vec4(float X, float Y, float Z, float W);
