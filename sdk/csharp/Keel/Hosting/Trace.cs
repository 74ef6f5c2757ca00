namespace Keel;

/// <summary>An exception as the log shows it: its message, and the game's own frames by file and line.</summary>
static class Trace
{
    public static string Of(Exception error)
    {
        var lines = error.ToString().Split('\n', StringSplitOptions.TrimEntries).Where(line => !line.StartsWith("at Keel."));
        return string.Join("\n  ", lines).Replace(Host.Project + Path.DirectorySeparatorChar, "").Replace(".cs:line ", ".cs:");
    }
}
