//! Brings a saved page, Markdown and copied text to one form: plain paragraphs, and the samples.

mod copied;
mod html;
mod latex;
mod sections;

use self::copied::Damage;
use crate::pattern::{pattern, rewrite};

/// Tags and scripts do not count.
pub const MOST_TEXT_BYTES: usize = 200_000;

#[derive(Debug)]
pub struct Page {
    pub legend: Vec<String>,
    pub constraints: Vec<String>,
    /// The prose about the input, without its `blocks`.
    pub input: Vec<String>,
    /// The runs of lines that show the input's layout, as AtCoder's do.
    pub blocks: Vec<Vec<String>>,
    pub output: Vec<String>,
    /// The notes, which may tell more about the output.
    pub remarks: Vec<String>,
    pub samples: Vec<String>,
    /// How the numbers were read that seem to have lost a superscript.
    pub notes: Vec<String>,
}

impl Page {
    /// Fails if there is far more text than a statement has.
    pub fn read(text: &str) -> Option<Self> {
        let opening = &text[..text.floor_char_boundary(4096)];
        let is_page = pattern!(r"(?i)^\s*<[!a-z]|<html|<body").is_match(opening);
        (is_page || text.len() <= MOST_TEXT_BYTES).then_some(())?;
        let text = text.replace("\r\n", "\n").replace('\r', "\n").replace("``````", "```\n```");
        let damage = (!is_page).then(|| Damage::of(&text)).flatten();
        let markdown = if is_page { html::from_page(&text) } else { without_tags(&text) };
        (markdown.len() <= MOST_TEXT_BYTES).then_some(())?;
        let sections = sections::divide(&markdown);
        let mut notes = Vec::new();
        let mut lines = |section: &str| {
            let section = copied::with_plain_letters(section);
            paragraphs(&damage.as_ref().map(|it| it.mend(&section, &mut notes)).unwrap_or(section))
        };
        let constraints = prose(lines(&sections.constraints));
        let (input, blocks) = split_blocks(lines(&sections.input));
        let output = prose(lines(&sections.output));
        let legend = prose(with_promises_whole(lines(&sections.legend)));
        let remarks = pattern!("(?i).*(?:accept|correct|valid|also|any|error|guarantee).*")
            .find_iter(&sections.other);
        let remarks = remarks.map(|line| latex::plain(line.as_str())).collect();
        Some(Self {
            legend,
            constraints,
            input,
            blocks,
            output,
            remarks,
            samples: sections.samples,
            notes,
        })
    }
}

/// A sample between fences may hold `<` as it is, and starts no tag with it.
fn without_tags(markdown: &str) -> String {
    let parts = markdown.split("```").enumerate().map(|(place, part)| match place % 2 {
        // A converter may have escaped the text twice.
        0 => html::from_markdown(&pattern!("&amp;([lg]t|amp);").replace_all(part, "&$1;")),
        _ => {
            part.replace("<br>", "").replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
        }
    });
    parts.collect::<Vec<_>>().join("```")
}

struct Paragraph {
    text: String,
    /// Whether it is fenced or quoted, and so not part of the prose.
    is_set_off: bool,
    is_in_list: bool,
}

/// Joins a list to the "It is guaranteed that:" above it, since its items alone look like story.
fn with_promises_whole(paragraphs: Vec<Paragraph>) -> Vec<Paragraph> {
    let mut joined: Vec<Paragraph> = Vec::new();
    for paragraph in paragraphs {
        match joined.last_mut() {
            Some(last)
                if paragraph.is_in_list
                    && pattern!(r"guarantee[^.]*:[^.]*$").is_match(&last.text) =>
            {
                last.text.extend([
                    " ",
                    paragraph.text.replace(". ", "; ").trim_end_matches(['.', ';']),
                    ";",
                ]);
            }
            _ => joined.push(paragraph),
        }
    }
    joined
}

/// Joins the lines that were wrapped within a sentence.
fn paragraphs(section: &str) -> Vec<Paragraph> {
    let marker = pattern!(r"^\s*(?:>|#+|[-*•](?:\s+[-*])*\s)");
    let unfinished = pattern!(r"(?:\b[a-z]+|,|\()\s*$");
    let continuing = pattern!(r"^\s*(?:[a-z]{2,}[ ,.]|[(),—]|\.(?:\s|$))");
    let section = rewrite(section, &[(pattern!(r"([.:,])-\s+- "), "$1\n- ")]);
    let mut found: Vec<Paragraph> = Vec::new();
    let mut is_fenced = false;
    let mut previous = "";
    for line in section.lines() {
        let is_fence = line.trim() == "```";
        is_fenced ^= is_fence;
        let is_set_off = is_fenced || line.trim_start().starts_with('>');
        let text = if is_fence { String::new() } else { latex::plain(&marker.replace(line, "")) };
        let is_wrapped = !previous.is_empty()
            && !is_set_off
            && !marker.is_match(line)
            && (continuing.is_match(line) || has_words(previous) && unfinished.is_match(previous));
        previous = if is_set_off || text.is_empty() { "" } else { line };
        match found.last_mut() {
            _ if text.is_empty() && !is_fence => {}
            Some(last) if is_wrapped && !is_fence => last.text.extend([" ", &text]),
            _ => found.push(Paragraph { text, is_set_off, is_in_list: marker.is_match(line) }),
        }
    }
    found
}

fn has_words(text: &str) -> bool {
    pattern!(r"[A-Za-z]{2,},? [a-z]+(?:[ ,.:;)]|$)|[≤<=—]").is_match(text)
}

fn prose(paragraphs: Vec<Paragraph>) -> Vec<String> {
    paragraphs.into_iter().map(|it| it.text).filter(|text| !text.is_empty()).collect()
}

/// A copy does not mark its blocks. There, one is the wordless lines that follow "format".
fn split_blocks(paragraphs: Vec<Paragraph>) -> (Vec<String>, Vec<Vec<String>>) {
    let mut prose: Vec<String> = Vec::new();
    let mut blocks = vec![Vec::new()];
    let mut is_announced = false;
    for Paragraph { text, is_set_off, .. } in paragraphs {
        is_announced |= text.contains("format") && text.contains("ollow");
        let is_row = !text.is_empty() && (is_set_off || is_announced && !has_words(&text));
        match blocks.last_mut() {
            Some(block) if is_row => block.push(text),
            _ => {
                blocks.push(Vec::new());
                prose.extend(Some(text).filter(|text| !text.is_empty()));
            }
        }
    }
    blocks.retain(|block| !block.is_empty());
    (prose, blocks)
}
