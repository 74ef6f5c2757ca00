namespace Keel;

/// <summary>A rotation. The arithmetic gives the same bits as Rust's <c>Quat</c>. Angles are in radians.</summary>
public record struct Quat(float X, float Y, float Z, float W)
{
    /// <summary>No rotation.</summary>
    public Quat() : this(0, 0, 0, 1) { }

    /// <summary>No rotation.</summary>
    public static Quat Identity => new();

    /// <summary>A turn about an axis of length one.</summary>
    public static Quat FromAxisAngle(Vec3 axis, float angle)
    {
        var (cos, sin) = Vec2.FromAngle(angle * 0.5f);
        return new(axis.X * sin, axis.Y * sin, axis.Z * sin, cos);
    }

    /// <summary>A turn about +X.</summary>
    public static Quat FromRotationX(float angle) => FromAxisAngle(Vec3.UnitX, angle) with { Y = 0, Z = 0 };
    /// <summary>A turn about +Y.</summary>
    public static Quat FromRotationY(float angle) => FromAxisAngle(Vec3.UnitY, angle) with { X = 0, Z = 0 };
    /// <summary>A turn about +Z.</summary>
    public static Quat FromRotationZ(float angle) => FromAxisAngle(Vec3.UnitZ, angle) with { X = 0, Y = 0 };

    /// <summary>The rotation that undoes this one.</summary>
    public readonly Quat Inverse() => new(-X, -Y, -Z, W);

    /// <summary>This with length one, which many multiplications wear away.</summary>
    public readonly Quat Normalize()
    {
        var scale = 1 / MathF.Sqrt(X * X + Y * Y + Z * Z + W * W);
        return new(X * scale, Y * scale, Z * scale, W * scale);
    }

    /// <summary>The rotation <paramref name="b"/>, and then <paramref name="a"/>.</summary>
    public static Quat operator *(Quat a, Quat b) => new(
        a.W * b.X + a.X * b.W + a.Y * b.Z - a.Z * b.Y,
        a.W * b.Y - a.X * b.Z + a.Y * b.W + a.Z * b.X,
        a.W * b.Z + a.X * b.Y - a.Y * b.X + a.Z * b.W,
        a.W * b.W - a.X * b.X - a.Y * b.Y - a.Z * b.Z);

    /// <summary>Turns a vector.</summary>
    public static Vec3 operator *(Quat by, Vec3 vector)
    {
        var axis = new Vec3(by.X, by.Y, by.Z);
        return vector * (by.W * by.W - axis.Dot(axis)) + axis * (vector.Dot(axis) * 2) + axis.Cross(vector) * (by.W * 2);
    }
}
