//! Settings that do not go together. The checker must say so in the owner's words, and call none of them proved.

use super::*;
use crate::notation::check::group_by_cause;
use crate::notation::check::tests::findings;

/// The headings of the Problems tab, each with its number of findings.
fn problems(design: &Design) -> Vec<(String, usize)> {
    let groups = group_by_cause(&findings(&design.reopened().0.into()));
    groups.iter().map(|group| (group.title.english(), group.members.len())).collect()
}

fn branch(design: &mut Design, from: &str, rule: Rule, to: &str) {
    let key = Key::fresh();
    design.edit(Edit::InsertCondition { wire: design.onward(from), key, rule });
    design.edit(workflow::Edit::Connect { outcome: key, to: Some(design.key(to)) });
}

#[test]
fn a_narrow_condition_after_a_wide_one_is_listed_with_the_step_that_it_cuts_off() {
    let rows = [
        (FieldKind::Number, "5000", "50000", "F over 50,000"),
        (FieldKind::Date, "2027-01-31", "2027-02-01", "F after 2027-02-01"),
    ];
    for (kind, wide, narrow, words) in rows {
        let mut design = Design::with_steps(&["Board", "Director"]);
        design.add_field("F", kind, &[]);
        branch(&mut design, "Request", rule("f", Operator::Over, wide), "Director");
        branch(&mut design, "Request", rule("f", Operator::Over, narrow), "Board");
        design.edit(workflow::Edit::Connect { outcome: design.onward("Request"), to: Some(design.key("Done")) });
        assert_eq!(problems(&design), [(format!("“Request › Submit” never takes its result for “{words}”"), 2)]);
    }
}

#[test]
fn a_step_for_whoever_did_a_step_that_can_be_skipped_gets_stuck() {
    let mut design = Design::with_steps(&["Manager", "Director"]);
    design.add_field("Amount", FieldKind::Number, &[]);
    design.set("Director", Setting::Who(Who::DidStep(design.key("Manager"))));
    assert_eq!(problems(&design), []);
    branch(&mut design, "Request", rule("amount", Operator::Under, "100"), "Director");
    assert_eq!(problems(&design), [("A case can get stuck in “Director”".to_owned(), 1)]);
}

#[test]
fn a_step_for_the_person_in_an_optional_field_gets_stuck() {
    let mut design = Design::with_steps(&["Review"]);
    design.add_field("Mentor", FieldKind::Person, &[]);
    design.set("Review", Setting::Who(Who::Field("mentor".into())));
    assert_eq!(problems(&design), []);
    design.set("Request", Setting::Field { name: "mentor".into(), usage: Some(Usage::Optional) });
    assert_eq!(problems(&design), [("A case can get stuck in “Review”".to_owned(), 1)]);
}
