#!/usr/bin/env bash
# Builds, packs, lints and tests the C# binding, given the programs and the shipping libraries in build/.
# It leaves the NuGet package and the Unity package in build/csharp/packages/.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

readonly out=$PWD/build/csharp
readonly packages=$out/packages unity=$out/packages/com.zeno.client results=$out/results
readonly linux=build/ship/libzeno-client.so windows=build/windows/bin/zeno-client.dll
readonly building=(--configuration Release --disable-build-servers -warnaserror)
version=$(sed -n 's/^project(zeno VERSION \([0-9.]*\).*/\1/p' CMakeLists.txt)
readonly version

export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_GENERATE_ASPNET_CERTIFICATE=false \
    DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=true MSBUILDDISABLENODEREUSE=1 LC_ALL=C.UTF-8 \
    DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 ArtifactsPath=$out/artifacts NuGetAudit=false

# Version 8 carries the reference assemblies of .NET Standard 2.1, which version 10 has to download.
find_sdk() {
    [[ -z $(dotnet --list-sdks 2>/dev/null) ]] || return 0
    local -r prefix=${XDG_CACHE_HOME:-$HOME/.cache}/zeno/dotnet-8
    export DOTNET_ROOT=$prefix/lib/dotnet
    PATH=$DOTNET_ROOT:$PATH
    [[ ! -d $DOTNET_ROOT/sdk ]] || return 0
    if ! command -v micromamba >/dev/null; then
        echo "csharp: put the .NET SDK (8 or later) on PATH, or micromamba, which installs it from conda-forge" >&2
        exit 1
    fi
    echo "csharp: installing the .NET SDK from conda-forge in $prefix" >&2
    micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge dotnet-sdk=8
}

# check NAME COMMAND...: notes the result, and shows the output of a command that fails.
check() {
    if "${@:2}" >"$out/$1.log" 2>&1; then
        echo "passed $1"
    else
        cat "$out/$1.log"
        echo "FAILED $1"
    fi | tee -a "$results"
}

# suite NAME COMMAND...: for a command that prints a result for each of its tests.
suite() {
    local status=0
    timeout 400 "${@:2}" >"$out/$1.log" 2>&1 || status=$?
    sed -E "s/^(passed|FAILED) /&$1: /" "$out/$1.log" | tee -a "$results"
    ((status == 0)) || grep -q ^FAILED "$out/$1.log" || echo "FAILED $1: exit code $status" | tee -a "$results"
}

pack_for_nuget() {
    local file
    dotnet pack client/csharp "${building[@]}" --output "$packages" || return
    for file in lib/netstandard2.1/Zeno.Client.dll runtimes/linux-x64/native/libzeno-client.so \
        runtimes/win-x64/native/zeno-client.dll; do
        unzip -tq "$packages/Zeno.Client.$version.nupkg" "$file" || return
    done
}

pack_for_unity() {
    install -D -m 644 -t "$unity/Runtime/Plugins/Linux/x86_64" $linux &&
        install -D -m 644 -t "$unity/Runtime/Plugins/Windows/x86_64" $windows &&
        cp -r client/csharp/{package.json,Runtime} "$unity" && cp LICENSE "$unity/LICENSE.md" &&
        jq --exit-status ".version == \"$version\"" "$unity/package.json"
}

# With a cache of its own, so that it takes the package that was just made.
build_example() {
    NUGET_PACKAGES=$out/cache dotnet build examples/csharp "${building[@]}" --source "$packages" &&
        [[ -d $out/cache/zeno.client/$version ]]
}

compile_for_mono() {
    dotnet "$(dotnet msbuild client/csharp -getProperty:RoslynTargetsPath)/bincore/csc.dll" -nologo -noconfig \
        -nostdlib -langversion:9 -optimize -unsafe -warnaserror "-lib:/usr/lib/mono/4.5,$out/mono" \
        -r:mscorlib.dll,System.dll,System.Core.dll,System.Numerics.dll "$@"
}

# From the Unity package's sources, as Unity would.
build_for_mono() {
    local -a sources
    mapfile -t sources < <(find "$unity" -name '*.cs')
    mkdir -p "$out/mono" && cp "$unity"/Runtime/Plugins/Linux/x86_64/* "$out/mono" &&
        compile_for_mono -target:library "-out:$out/mono/Zeno.Client.dll" "${sources[@]}" &&
        compile_for_mono -nullable -r:Zeno.Client.dll "-out:$out/mono/Tests.exe" tests/csharp/{,behavior/}*.cs
}

# The manual's first listing. The other two need an engine.
build_listing() {
    {
        echo 'using System; using System.Threading;'
        awk '/^```$/ { exit } inside; /^```csharp$/ { inside = 1 }' docs/csharp.md
        echo 'void Draw(in Player player) { }'
    } >"$out/listing.cs"
    compile_for_mono -r:Zeno.Client.dll "-out:$out/listing.exe" "$out/listing.cs"
}

build_tests() {
    local part
    mkdir -p "$out/tally"
    for part in mode step; do
        cc -shared -fPIC -ffp-contract=off -I shared/include tests/end_to_end/game/$part.c -o "$out/tally/$part.so" ||
            return
    done
    dotnet build tests/csharp "${building[@]}"
}

find_sdk
rm -rf "$out"
mkdir -p "$packages"
check build-tests build_tests
check pack-for-nuget pack_for_nuget
check pack-for-unity pack_for_unity

# The match mostly waits, so the rest runs meanwhile.
check match tests/csharp/match.sh &
suite dotnet dotnet "$out/artifacts/bin/Zeno.Tests/release/Zeno.Tests.dll"
check build-for-mono build_for_mono
suite mono mono "$out/mono/Tests.exe"
check build-listing build_listing
check build-example build_example
check example tests/csharp/example.sh "$out/artifacts/bin/CaptureTheFlag/release/CaptureTheFlag.dll" &
for folder in client tests examples; do
    check "format-$folder" nice dotnet format $folder/csharp --no-restore --verify-no-changes
done
wait
cat "$out/example.log" "$out/match.log"

awk '/^passed / { passed++ } /^FAILED / { failed++ }
     END { printf "%d passed, %d failed\n", passed, failed; exit failed > 0 }' "$results"
