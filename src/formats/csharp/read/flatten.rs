//! The machine and the instance are each exported as one class, with the members of their base classes.

use super::scope::parameters;
use crate::formats::csharp::project::members;
use crate::script::csharp::syntax::Syntax;

/// The members with the same signature in the other classes of a lineage.
fn same_signature<'a>(member: Syntax<'a>, lineage: &[Syntax<'a>]) -> impl Iterator<Item = Syntax<'a>> {
    let signature = |it: Syntax<'a>| (it.kind(), it.name(), parameters(it).len());
    let others = lineage.iter().filter(move |class| !member.ancestors().any(|it| it.name() == class.name()));
    others.flat_map(|class| members(*class)).filter(move |it| signature(*it) == signature(member))
}

/// `lineage` starts with the most derived class.
pub fn is_overridden<'a>(member: Syntax<'a>, lineage: &[Syntax<'a>]) -> bool {
    let derived = lineage.iter().take_while(|class| !member.ancestors().any(|it| it == **class)).count();
    ["abstract", "virtual", "override"].iter().any(|word| member.has(word))
        && same_signature(member, &lineage[..derived]).any(|it| it.has("override"))
}

/// A member's code, without `override` if the member that it overrides is left out.
pub fn without_override<'a>(member: Syntax<'a>, lineage: &[Syntax<'a>], code: String) -> String {
    let overrides_own = member.has("override") && same_signature(member, lineage).any(|it| !it.has("override"));
    if overrides_own {
        code.replacen("sealed ", "", member.has("sealed").into()).replacen("override ", "", 1)
    } else {
        code
    }
}
