namespace Keel;

/// <summary>Red, green and blue in sRGB, then linear alpha, each from 0 to 1.</summary>
public record struct Color(float R, float G, float B, float A = 1)
{
    /// <summary>Opaque white, which leaves a texture as it is.</summary>
    public static Color White => new(1, 1, 1);
}
