//! The files of a C# project, and what a name means in them. A file is parsed only once it is known to matter.

use std::cell::{OnceCell, RefCell};

use rustc_hash::FxHashMap;

use super::preprocess::{Preprocessed, preprocess};
use crate::formats::TextFile;
use crate::script::csharp::find_word;
use crate::script::csharp::syntax::{self, Syntax, SyntaxError, Tree};

const TYPE_WORDS: [&str; 5] = ["class", "record", "interface", "struct", "enum"];
/// The characters between such a word and the name that it declares.
const GAP: [char; 5] = [' ', '\t', '\r', '\n', '@'];

pub struct Parsed {
    pub code: Preprocessed,
    tree: Result<Tree, SyntaxError>,
}

pub struct Project<'a> {
    pub files: &'a [TextFile],
    parsed: &'a [OnceCell<Parsed>],
    declared: RefCell<FxHashMap<String, Vec<Syntax<'a>>>>,
    extensions: RefCell<FxHashMap<String, Vec<Syntax<'a>>>>,
    global_usings: OnceCell<Vec<Syntax<'a>>>,
    /// The declarations inside a file, a type or a block.
    contents: RefCell<FxHashMap<Syntax<'a>, Contents<'a>>>,
}

/// By name. `using` directives are under the empty one.
type Contents<'a> = FxHashMap<&'a str, Vec<Syntax<'a>>>;

pub fn is_type(syntax: Syntax<'_>) -> bool {
    syntax.kind().strip_suffix("_declaration").is_some_and(|kind| TYPE_WORDS.contains(&kind))
}

pub fn members(declaration: Syntax<'_>) -> Vec<Syntax<'_>> {
    declaration.field("body").map(Syntax::children).unwrap_or_default()
}

pub fn class_type_parameters(declaration: Syntax<'_>) -> Vec<Syntax<'_>> {
    declaration.child("type_parameter_list").map(Syntax::children).unwrap_or_default()
}

pub fn bases(declaration: Syntax<'_>) -> Vec<Syntax<'_>> {
    let listed = declaration.child("base_list").map(Syntax::children).unwrap_or_default();
    let types = listed.into_iter().filter(|it| it.kind() != "argument_list");
    types.map(|it| it.field("type").filter(|_| it.kind().starts_with("primary")).unwrap_or(it)).collect()
}

/// A field's declarators, and any other member itself.
pub fn declarators(member: Syntax<'_>) -> Vec<Syntax<'_>> {
    let Some(all) = member.child("variable_declaration") else { return vec![member] };
    all.children().into_iter().filter(|it| it.kind() == "variable_declarator").collect()
}

/// The expression after the `=` of a variable, a parameter or a property.
pub fn initial_value(declared: Syntax<'_>) -> Option<Syntax<'_>> {
    declared.last().filter(|_| declared.has("="))
}

/// Such as `A.B.C` for `global::A.B.C<T>?`.
pub fn dotted(name: Syntax<'_>) -> String {
    match name.field("qualifier").or(name.field("expression")) {
        Some(qualifier) => format!("{}.{}", dotted(qualifier), name.name()),
        None if name.kind() == "nullable_type" => name.first().map(dotted).unwrap_or_default(),
        None => name.name().to_owned(),
    }
}

fn joined(outer: &str, inner: &str) -> String {
    if outer.is_empty() { inner.to_owned() } else { format!("{outer}.{inner}") }
}

pub fn namespace_of(syntax: Syntax<'_>) -> String {
    let of = |outer: Syntax<'_>| match outer.kind() {
        "namespace_declaration" => outer.field("name").map(dotted),
        "compilation_unit" => outer.child("file_scoped_namespace_declaration")?.field("name").map(dotted),
        _ => None,
    };
    syntax.ancestors().filter_map(of).reduce(|inner, outer| joined(&outer, &inner)).unwrap_or_default()
}

/// The full name of the type that `syntax` is or is in, or else of its namespace.
pub fn full_name(syntax: Syntax<'_>) -> String {
    let types: Vec<_> = [syntax].into_iter().chain(syntax.ancestors()).filter(|it| is_type(*it)).collect();
    types.into_iter().rev().fold(namespace_of(syntax), |outer, inner| joined(&outer, inner.name()))
}

/// `A.B`, `A` and the empty name, for `A.B`.
pub fn outwards(name: &str) -> impl Iterator<Item = &str> + Clone {
    std::iter::successors(Some(name), |it| (!it.is_empty()).then(|| it.rsplit_once('.').unwrap_or_default().0))
}

impl<'a> Project<'a> {
    pub fn new(files: &'a [TextFile], parsed: &'a [OnceCell<Parsed>]) -> Project<'a> {
        let (declared, extensions, global_usings, contents) = Default::default();
        Project { files, parsed, declared, extensions, global_usings, contents }
    }

    pub fn parsed(&self, file: usize) -> &'a Parsed {
        self.parsed[file].get_or_init(|| {
            let code = preprocess(&self.files[file].text);
            Parsed { tree: syntax::parse(&code.visible), code }
        })
    }

    pub fn root(&self, file: usize) -> Result<Syntax<'a>, SyntaxError> {
        let parsed = self.parsed(file);
        Ok(Syntax::root(parsed.tree.as_ref().map_err(Clone::clone)?, &parsed.code.visible, file))
    }

    /// Every node of the files whose text passes the test.
    pub fn search(&self, may_hold: impl Fn(&str) -> bool) -> impl Iterator<Item = Syntax<'a>> {
        let files = (0..self.files.len()).filter(move |file| may_hold(&self.files[*file].text));
        files.filter_map(|file| self.root(file).ok()).flat_map(Syntax::descendants)
    }

    fn declarations(&self, name: &str) -> Vec<Syntax<'a>> {
        let is_type_word = |before: &str| TYPE_WORDS.iter().any(|word| before.trim_end_matches(GAP).ends_with(word));
        let declares = |text: &str| find_word(text, name).any(|at| is_type_word(&text[..at]));
        let files = (0..self.files.len())
            .filter(|file| self.parsed[*file].get().is_some() || declares(&self.files[*file].text));
        let roots = files.filter_map(|file| self.root(file).ok());
        let find = || roots.flat_map(|root| self.declared_in(root, name)).filter(|it| is_type(*it)).collect();
        self.declared.borrow_mut().entry(name.to_owned()).or_insert_with(find).clone()
    }

    /// The members of a type's body or a block that have this name. A file stands for all its types too, at any depth.
    pub fn declared_in(&self, holder: Syntax<'a>, name: &str) -> Vec<Syntax<'a>> {
        let list = || {
            let mut all = holder.children();
            if holder.parent().is_none() {
                all.retain(|it| it.kind() == "using_directive");
                all.extend(holder.descendants().filter(|it| is_type(*it)));
            }
            let mut contents = Contents::default();
            for member in all {
                if member.kind() == "using_directive" {
                    contents.entry("").or_default().push(member);
                    continue;
                }
                for declared in declarators(member).iter().filter(|it| !it.name().is_empty()) {
                    contents.entry(declared.name()).or_default().push(member);
                }
            }
            contents
        };
        self.contents.borrow_mut().entry(holder).or_insert_with(list).get(name).cloned().unwrap_or_default()
    }

    pub fn extension_methods(&self, name: &str) -> Vec<Syntax<'a>> {
        let takes_this =
            |from: &str| from.split_once('(').is_some_and(|(_, rest)| rest.trim_start().starts_with("this "));
        let declares = |text: &str| find_word(text, name).any(|at| takes_this(&text[at..]));
        let is_extension =
            |it: &Syntax<'_>| it.field("parameters").and_then(Syntax::first).is_some_and(|first| first.has("this"));
        let is_named = |it: &Syntax<'_>| it.kind() == "method_declaration" && it.name() == name;
        let find = || self.search(declares).filter(is_named).filter(is_extension).collect();
        self.extensions.borrow_mut().entry(name.to_owned()).or_insert_with(find).clone()
    }

    pub fn declares_namespace(&self, name: &str) -> bool {
        let is_declared =
            |before: &str, after: &str| before.trim_end().ends_with("namespace") && !after.starts_with('.');
        let mut texts = self.files.iter().map(|file| &file.text);
        texts.any(|text| find_word(text, name).any(|at| is_declared(&text[..at], &text[at + name.len()..])))
    }

    /// The `using` directives that hold at a place.
    pub fn usings(&self, at: Syntax<'a>) -> Vec<Syntax<'a>> {
        let is_using = |it: &Syntax<'_>| it.kind() == "using_directive";
        let global = self.global_usings.get_or_init(|| {
            self.search(|text| text.contains("global using")).filter(is_using).filter(|it| it.has("global")).collect()
        });
        let holders = at.ancestors().filter(|it| {
            matches!(it.kind(), "compilation_unit" | "declaration_list" | "file_scoped_namespace_declaration")
        });
        holders.flat_map(|holder| self.declared_in(holder, "")).chain(global.iter().copied()).collect()
    }

    /// The dotted name of a type as written, with an alias replaced by its target.
    pub fn unaliased(&self, name: Syntax<'a>) -> String {
        let written = dotted(name);
        let (first, rest) = written.split_at(written.find('.').unwrap_or(written.len()));
        let alias = self.usings(name).into_iter().find(|it| it.has("=") && it.name() == first).and_then(Syntax::last);
        alias.map_or(written.clone(), |target| dotted(target) + rest)
    }

    pub fn simple_name(&self, name: Syntax<'a>) -> String {
        self.unaliased(name).rsplit('.').next().unwrap_or_default().to_owned()
    }

    /// The declaration of a type, or the parts of a partial one. Empty if it is not in the project.
    pub fn resolve(&self, name: Syntax<'a>) -> Vec<Syntax<'a>> {
        let written = self.unaliased(name);
        let mut candidates = self.declarations(written.rsplit('.').next().unwrap_or_default());
        candidates.retain(|it| class_type_parameters(*it).len() == name.type_arguments().len());
        if candidates.is_empty() {
            return candidates;
        }
        let here = full_name(name);
        let used: Vec<String> =
            self.usings(name).into_iter().filter(|it| !it.has("=")).filter_map(Syntax::last).map(dotted).collect();
        let imported = used.iter().flat_map(|namespace| outwards(&here).map(|outer| joined(outer, namespace)));
        let mut meanings = outwards(&here).map(str::to_owned).chain(imported).map(|prefix| joined(&prefix, &written));
        let meant = meanings.find_map(|meaning| candidates.iter().find(|it| full_name(**it) == meaning));
        meant.map(|declaration| self.parts_near(*declaration, name.file)).unwrap_or_default()
    }

    /// A folder can hold copies of a type, of which the one nearest to `file` is meant.
    pub fn parts_near(&self, declaration: Syntax<'a>, file: usize) -> Vec<Syntax<'a>> {
        let mut same = self.declarations(declaration.name());
        let identity = |it: Syntax<'_>| (full_name(it), it.child("type_parameter_list").is_some());
        same.retain(|it| identity(*it) == identity(declaration));
        let path = |file: usize| self.files[file].path.iter();
        let shared = |it: &Syntax<'_>| path(it.file).zip(path(file)).take_while(|(a, b)| a == b).count();
        same.sort_by_key(|it| std::cmp::Reverse((it.file == file, shared(it))));
        if same.first().is_some_and(|nearest| nearest.has("partial")) {
            same.retain(|it| it.has("partial"));
        } else {
            same.truncate(1);
        }
        same
    }
}
