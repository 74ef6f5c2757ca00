using System.Runtime.CompilerServices;
using System.Runtime.Loader;
using System.Text;
using System.Text.Unicode;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.Emit;
using Microsoft.CodeAnalysis.Text;

namespace Keel;

/// <summary>Compiles a game with the SDK's own Roslyn, which stays warm in this process. Any thread.</summary>
static class Compiler
{
    static readonly Lock turn = new();
    static string? roslynFolder;

    public static Compiled Compile(in CompileOrder order)
    {
        lock (turn)
        {
            if (roslynFolder is null)
                AssemblyLoadContext.GetLoadContext(typeof(Compiler).Assembly)!.Resolving += (context, name) =>
                    Path.Join(roslynFolder, $"{name.Name}.dll") is var file && File.Exists(file)
                        ? context.LoadFromAssemblyPath(file)
                        : null;
            roslynFolder = order.Roslyn;
            return Roslyn.Compile(order);
        }
    }

    /// <summary>Apart, so that nothing names Roslyn's types before it can be found.</summary>
    static class Roslyn
    {
        const int MaxMessages = 50;

        // The same as in the template's project file.
        const string Usings = """
            global using System;
            global using System.Collections.Generic;
            global using System.Linq;
            global using Keel;
            global using Random = Keel.Random;
            """;

        static CSharpCompilation? empty;
        static Dictionary<string, (byte[] Bytes, SyntaxTree Tree)> parsed = [];

        [MethodImpl(MethodImplOptions.NoInlining)]
        public static Compiled Compile(CompileOrder order)
        {
            empty ??= Start(order.References);
            parsed = order.Sources.ToDictionary(source => source.Path, Parse);
            if (parsed.Values.Select(file => Misread(file.Bytes, file.Tree)).OfType<Location>().ToArray() is [_, ..] misread)
                return new() { Image = [], Symbols = [], Diagnostics = [.. misread.Take(MaxMessages).Select(at => NotText(at, order))] };
            var options = empty.Options.WithOptimizationLevel(order.Optimize ? OptimizationLevel.Release : OptimizationLevel.Debug);
            // A debugger needs whole paths, and a player must not see the developer's folders.
            if (order.Optimize)
                options = options.WithSourceReferenceResolver(new SourceFileResolver([], null, [new(order.Project, "")]));
            var compilation = empty.WithOptions(options).AddSyntaxTrees(parsed.Values.Select(file => file.Tree));
            using MemoryStream image = new(), symbols = new();
            var result = compilation.Emit(image, symbols, options: new(debugInformationFormat: DebugInformationFormat.PortablePdb));
            var severity = result.Success ? DiagnosticSeverity.Warning : DiagnosticSeverity.Error;
            var messages = result.Diagnostics.Where(each => each.Severity == severity && !each.IsSuppressed)
                .OrderBy(each => each.Location.SourceTree?.FilePath, StringComparer.Ordinal).ThenBy(each => each.Location.SourceSpan.Start);
            return new()
            {
                Image = result.Success ? image.ToArray() : [],
                Symbols = symbols.ToArray(),
                Diagnostics = [.. messages.Take(MaxMessages).Select(each => Describe(each, order.Project))],
            };
        }

        static CSharpCompilation Start(string references)
        {
            var files = Directory.GetFiles(references, "*.dll").Order().Append(typeof(Script).Assembly.Location);
            var options = new CSharpCompilationOptions(
                OutputKind.DynamicallyLinkedLibrary, nullableContextOptions: NullableContextOptions.Enable, deterministic: true);
            var usings = CSharpSyntaxTree.ParseText(Usings, encoding: Encoding.UTF8);
            return CSharpCompilation.Create(GameCode.Name, [usings], files.Select(file => MetadataReference.CreateFromFile(file)), options);
        }

        static (byte[], SyntaxTree) Parse(SourceFile source)
        {
            if (parsed.TryGetValue(source.Path, out var known) && known.Bytes.SequenceEqual(source.Bytes))
                return known;
            var text = SourceText.From(source.Bytes, source.Bytes.Length, Encoding.UTF8, SourceHashAlgorithm.Sha256);
            var tree = CSharpSyntaxTree.ParseText(text, path: source.Path);
            // A string of several lines must not depend on the checkout's line ends. Other files keep the checksum that a debugger expects.
            if (source.Bytes.Contains((byte)'\r') && tree.GetRoot().DescendantTokens().Any(token => token.Text.Contains('\r')))
                tree = CSharpSyntaxTree.ParseText(text.ToString().Replace("\r\n", "\n"), path: source.Path, encoding: text.Encoding);
            return (source.Bytes, tree);
        }

        /// <summary>The first place that shows a file to be in a code page, or in UTF-16 without a byte order mark.</summary>
        static Location? Misread(byte[] bytes, SyntaxTree tree)
        {
            if (Utf8.IsValid(bytes) && !bytes.Contains((byte)0))
                return null;
            return tree.GetText().ToString().IndexOfAny(['\0', '\uFFFD']) is >= 0 and var at ? tree.GetLocation(new(at, 1)) : null;
        }

        static Diagnostic NotText(Location place, CompileOrder order) =>
            Placed(new() { Message = "this is not UTF-8 text; save the file as UTF-8", Error = true }, place, order.Project);

        static Diagnostic Describe(Microsoft.CodeAnalysis.Diagnostic found, string project)
        {
            var isError = found.Severity == DiagnosticSeverity.Error;
            return Placed(new() { Message = $"{found.GetMessage()} ({found.Id})", Error = isError }, found.Location, project);
        }

        static Diagnostic Placed(Diagnostic described, Location place, string project)
        {
            if (place.GetMappedLineSpan() is not { Path: [_, ..] path, StartLinePosition: var start })
                return described;
            var file = Path.GetRelativePath(project, path).Replace('\\', '/');
            return described with { File = file, Line = (uint)start.Line + 1, Column = (uint)start.Character + 1 };
        }
    }
}
