//! The project and solution files.

use crate::formats::stamp::stamp;

pub fn package(id: &str, version: &str) -> String {
    format!("    <PackageReference Include=\"{id}\" Version=\"{version}\" />\n")
}

pub fn project_file(references: &str) -> String {
    let settings =
        [("TargetFramework", "net8.0"), ("RollForward", "Major"), ("ImplicitUsings", "enable"), ("Nullable", "enable")];
    let settings = settings.map(|(name, value)| format!("    <{name}>{value}</{name}>\n")).concat();
    let text = format!(
        "<Project Sdk=\"Microsoft.NET.Sdk\">\n  <PropertyGroup>\n{settings}  </PropertyGroup>\n  <ItemGroup>\n{references}  </ItemGroup>\n</Project>\n"
    );
    format!("<!-- {} -->\n{text}", stamp(&text))
}

pub fn solution_file<'a>(projects: impl Iterator<Item = &'a str>) -> String {
    const CSHARP_PROJECT: &str = "{9A19103F-16F7-4668-BE54-9A1E7A4F7556}";
    const BUILDS: [&str; 2] = ["Debug|Any CPU", "Release|Any CPU"];
    let (mut listed, mut built) = (String::new(), String::new());
    for name in projects {
        let id = format!("{{{:08X}-0000-4000-8000-000000000000}}", crc32fast::hash(name.as_bytes()));
        listed +=
            &format!("Project(\"{CSHARP_PROJECT}\") = \"{name}\", \"{name}\\{name}.csproj\", \"{id}\"\nEndProject\n");
        let lines = |build| format!("\t\t{id}.{build}.ActiveCfg = {build}\n\t\t{id}.{build}.Build.0 = {build}\n");
        built.extend(BUILDS.map(lines));
    }
    let section = |name, when, lines: &str| {
        format!("\tGlobalSection({name}ConfigurationPlatforms) = {when}Solution\n{lines}\tEndGlobalSection\n")
    };
    let sections = section("Solution", "pre", &BUILDS.map(|build| format!("\t\t{build} = {build}\n")).concat())
        + &section("Project", "post", &built);
    let text =
        format!("Microsoft Visual Studio Solution File, Format Version 12.00\n{listed}Global\n{sections}EndGlobal\n");
    format!("{text}# {}\n", stamp(&text))
}
