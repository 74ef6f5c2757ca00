namespace Keel;

/// <summary>Writes to the engine's log. From another thread or a constructor, a line goes straight to standard error.</summary>
public static class Log
{
    static readonly HashSet<string> warned = [];

    /// <summary>Shown with <c>KEEL_LOG=debug</c>.</summary>
    public static void Debug(object? message) => Write(Level.Debug, message);

    /// <summary>Something that happened.</summary>
    public static void Info(object? message) => Write(Level.Info, message);

    /// <summary>Something that may be wrong.</summary>
    public static void Warn(object? message) => Write(Level.Warn, message);

    /// <summary>Something that is wrong.</summary>
    public static void Error(object? message) => Write(Level.Error, message);

    internal static void WarnOnce(string message)
    {
        if (warned.Add(message))
            Warn(message);
    }

    internal static void ForgetWarnings() => warned.Clear();

    static void Write(Level level, object? message)
    {
        if (Bridge.IsOpen)
            Engine.Log(level, $"{message}");
        else
            Console.Error.WriteLine(message);
    }
}
