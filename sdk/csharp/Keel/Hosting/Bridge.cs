using System.Runtime.InteropServices;
using System.Text;

namespace Keel;

/// <summary>An engine call that failed, such as one with an entity that is gone.</summary>
public sealed class KeelException(string message, ErrorKind kind = ErrorKind.Invalid) : Exception(message)
{
    /// <summary>The cause, for code.</summary>
    public ErrorKind Kind { get; } = kind;
}

/// <summary>What the module lends for the length of one request. <c>port.rs</c> has its twin.</summary>
[StructLayout(LayoutKind.Sequential)]
unsafe struct Port
{
    /// <summary>Calls a service, sets <see cref="Reply"/>, and returns zero or an error's kind counted from one.</summary>
    public delegate* unmanaged<Port*, uint, uint, byte*, nint, uint> Call;
    /// <summary>Hands over the answer to the request.</summary>
    public delegate* unmanaged<Port*, byte*, nint, void> Answer;
    public delegate* unmanaged[SuppressGCTransition]<float, Vec2*, void> FromAngle;
    public byte* Reply;
    public nint ReplyLength;
}

/// <summary>The one way from C# to the engine: packed arguments to a service's function, and a packed result back.</summary>
static unsafe class Bridge
{
    /// <summary>Set only on the main thread, while the engine waits for it.</summary>
    [ThreadStatic] public static Port* Current;

    static readonly Writer arguments = new();
    static delegate* unmanaged[SuppressGCTransition]<float, Vec2*, void> fromAngle;

    public static bool IsOpen => Current is not null && !GameCode.IsConstructing;

    public static void Adopt(Port* port) => fromAngle = port->FromAngle;

    public static Vec2 FromAngle(float radians)
    {
        Vec2 direction;
        fromAngle(radians, &direction);
        return direction;
    }

    /// <summary>Starts a call, and gives the writer of its arguments.</summary>
    public static Writer Begin(bool seesTransforms = true)
    {
        if (!IsOpen)
            throw new KeelException(Current is null
                ? "the engine can be called only from a callback, not from another thread"
                : "the engine cannot be called from a constructor or a field's initializer, which run at each reload too; use OnCreate");
        if (seesTransforms)
            Transforms.Release();
        arguments.Length = 0;
        return arguments;
    }

    /// <summary>Makes the call. Its result can be read until the next one.</summary>
    public static Reader Finish(ServiceId service, uint function)
    {
        var port = Current;
        uint status;
        fixed (byte* input = arguments.Written)
            status = port->Call(port, (uint)service, function, input, arguments.Length);
        var reply = new ReadOnlySpan<byte>(port->Reply, (int)port->ReplyLength);
        return status == 0 ? new(reply) : throw new KeelException(Encoding.UTF8.GetString(reply), (ErrorKind)(status - 1));
    }

    public static TResult Call<TArguments, TResult>(ServiceId service, uint function, bool seesTransforms, in TArguments given)
    {
        Packer<TArguments>.Pack(Begin(seesTransforms), given);
        var result = Finish(service, function);
        return Packer<TResult>.Unpack(ref result);
    }
}

/// <summary>What stands for an argument that was left out.</summary>
static class Usual<T> where T : struct
{
    public static readonly T Value = new();
}
