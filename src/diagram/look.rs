//! What the Overview adds to a node, a row and a wire.

use super::text::{self, Face};
use crate::base::geometry::{Point, Rect};

/// The name on a card or a frame.
pub(super) const NAME: Face = Face { size: 16.0, is_bold: true };
pub(super) const CHIP: Face = Face { size: 12.5, is_bold: false };
pub const LABEL_HEIGHT: i32 = 24;
pub(super) const LABEL_LINE_HEIGHT: i32 = 19;
const MAX_NAME_LINES: usize = 4;
const MAX_LABEL_LINES: usize = 8;
const LABEL_PADDING: i32 = 12;
const MAX_LABEL_WIDTH: i32 = 300;

// Parts of the names that give an action, an event or an end its tone.
const REJECTING: &str = "reject deny denie declin refus disapprov disagree unapprov fail faulted \
    拒绝 驳回 否决 不同意 不通过 未通过 不批准 失败";
const CANCELLING: &str = "cancel withdraw abandon abort terminat discard revok 撤销 撤回 取消 作废 终止 中止 放弃";
const APPROVING: &str = "approve accept granted 同意 批准 通过";

/// How a node is drawn.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Look {
    /// As its shape is in the Detail view.
    #[default]
    Detail,
    /// The start, an end, a split or a join of the Overview.
    Plain(Tone),
    /// A step or a state.
    Card(Heading),
    /// A countersign, around the cards of its signers.
    Frame,
    /// What can happen at any step, as a list.
    List,
}

/// What stands beside and under the name on a card.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Heading {
    pub icon: Icon,
    /// The number of the role, which chooses the colour. Grey without one.
    pub role: Option<usize>,
    /// Who does the step.
    pub subtitle: String,
    /// Beside a clock, such as "2 days". Empty if nothing is due.
    pub due: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Icon {
    #[default]
    Person,
    Bolt,
    Clock,
    /// A state of a saga.
    Ring,
    /// A message that is sent.
    Envelope,
    Tick,
    Cross,
    /// A circle with a bar through it.
    Stop,
    Play,
}

/// What an action or an end means for the case. Each has its own colour, and its own icon or outline.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tone {
    #[default]
    Neutral,
    Approve,
    Reject,
    Cancel,
    /// A send-back.
    Back,
    /// The rule of a countersign.
    Accent,
    Timeout,
    Sent,
    /// One of the events that a composite event waits for.
    Part,
}

/// A row as the Overview shows it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Chip {
    /// From the corner of its node.
    pub rect: Rect,
    pub kind: ChipKind,
    /// It begins a group, so it does not share the line of those before it.
    pub starts_line: bool,
    /// It applies too seldom to show as a button while it is blocked.
    pub is_rare: bool,
    /// The edge whose label names the action, and so serves as its button.
    pub(super) label_of: Option<usize>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ChipKind {
    /// The row's key is that of an action or a handler.
    #[default]
    Action,
    /// An action that its wire stands for. It shows only as a button in the simulator: on the wire, or at the foot of the card.
    Wired,
    /// A field, a rule or a switch. The row has the key of its node.
    Fact,
}

/// The words on a wire.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Label {
    pub name: String,
    /// The name, or its first line if it is long.
    pub text: String,
    /// The further lines of a long name.
    pub(super) rest: Vec<String>,
    pub tone: Tone,
    /// Smaller words under the name, such as what is sent.
    pub lines: Vec<(String, Tone)>,
    /// Sized here. The layout moves it onto the wire.
    pub rect: Rect,
}

impl Tone {
    /// Going by its words, since a rejection and an approval can do just the same.
    pub fn of_name(name: &str) -> Tone {
        let name = name.to_lowercase();
        if name.contains("not approved") {
            return Tone::Reject;
        }
        let name = name.replace("approver", "").replace("acceptance", "");
        let tones = [(REJECTING, Tone::Reject), (CANCELLING, Tone::Cancel), (APPROVING, Tone::Approve)];
        let said = tones.into_iter().find(|(words, _)| words.split(' ').any(|word| name.contains(word)));
        said.map_or(Tone::Neutral, |(_, tone)| tone)
    }

    /// It stands before the words, so that colour is not the only signal.
    pub fn icon(self) -> Option<Icon> {
        match self {
            Tone::Approve | Tone::Part => Some(Icon::Tick),
            Tone::Reject => Some(Icon::Cross),
            Tone::Cancel => Some(Icon::Stop),
            Tone::Timeout => Some(Icon::Clock),
            Tone::Sent => Some(Icon::Envelope),
            Tone::Neutral | Tone::Back | Tone::Accent => None,
        }
    }

    /// The room that its icon takes before the words.
    pub(super) fn icon_width(self) -> i32 {
        if self.icon().is_some() { 16 } else { 0 }
    }
}

impl Label {
    pub fn new(name: String, tone: Tone) -> Label {
        let margins = 2 * LABEL_PADDING + tone.icon_width();
        let mut rest = text::wrap(&name, text::ROW, MAX_LABEL_WIDTH - margins, MAX_NAME_LINES);
        let width = rest.iter().map(|line| text::width(line, text::ROW)).max().unwrap_or(0) + margins;
        let text = if rest.is_empty() { String::new() } else { rest.remove(0) };
        let rect = Rect::at(Point::default(), width, LABEL_HEIGHT + LABEL_LINE_HEIGHT * rest.len() as i32);
        Label { name, text, rest, tone, lines: Vec::new(), rect }
    }

    /// The last line counts those that there is no room for.
    pub fn with_lines(mut self, mut lines: Vec<(String, Tone)>) -> Label {
        if lines.len() > MAX_LABEL_LINES {
            let left_out = lines.drain(MAX_LABEL_LINES - 1..).count();
            lines.push((format!("+{left_out}"), Tone::Neutral));
        }
        for (line, tone) in &mut lines {
            let margins = 2 * LABEL_PADDING + tone.icon_width();
            *line = text::fit(line, CHIP, MAX_LABEL_WIDTH - margins);
            self.rect.right = self.rect.right.max(text::width(line, CHIP) + margins);
            self.rect.bottom += LABEL_LINE_HEIGHT;
        }
        self.rect.bottom += if lines.is_empty() { 0 } else { 2 };
        Label { lines, ..self }
    }

    pub fn centre_on(&mut self, point: Point) {
        let (width, height) = (self.rect.width(), self.rect.height());
        self.rect = Rect::at(point - Point::new(width / 2, height / 2), width, height);
    }
}
