//! The findings as lines or as JSON.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::{Value, json};

use super::finding::Finding;
use crate::failure::Result;
use crate::{console, escape};

/// Lines are printed as they come, and JSON at the end.
#[derive(Default)]
pub(super) struct Report {
    json: bool,
    examined: usize,
    broken: Vec<Value>,
    unread: Vec<Value>,
    /// The set to move to from each broken one that was found.
    replacements: BTreeMap<String, &'static str>,
}

impl Report {
    pub(super) fn new(json: bool) -> Self {
        Self {
            json,
            ..Self::default()
        }
    }

    /// Records what one file or token holds, or why it could not be read.
    pub(super) fn add(&mut self, path: &Path, findings: Result<Vec<Finding>>) -> Result {
        self.examined += 1;
        let path = escape::name(path);
        let findings = findings.unwrap_or_else(|why| vec![Finding::Unread(why.message().into())]);
        for finding in findings {
            let line = match finding {
                Finding::Broken {
                    kind,
                    set,
                    replacement,
                    detail,
                } => {
                    let detail = escape::text(&detail);
                    let entry = json!({
                        "path": path,
                        "kind": kind,
                        "set": set,
                        "replacement": replacement,
                        "detail": detail,
                    });
                    self.broken.push(entry);
                    self.replacements.insert(set.clone(), replacement);
                    format!("broken: {path}: {set} {kind} ({detail})")
                }
                Finding::Unread(reason) => {
                    let reason = escape::text(&reason);
                    self.unread.push(json!({ "path": path, "reason": reason }));
                    format!("not read: {path}: {reason}")
                }
            };
            if !self.json {
                console::line(line)?;
            }
        }
        Ok(())
    }

    /// Which set to move to from each that was found.
    pub(super) fn replacements(&self) -> String {
        let moves = self.replacements.iter();
        Vec::from_iter(moves.map(|(old, new)| format!("{old} with {new}"))).join(", ")
    }

    /// Ends the report. Returns how much is broken, and how much was not read.
    pub(super) fn finish(self) -> Result<(usize, usize)> {
        let (examined, broken, unread) = (self.examined, self.broken.len(), self.unread.len());
        if self.json {
            let all = json!({ "examined": examined, "broken": self.broken, "unread": self.unread });
            console::document(format!("{all:#}\n"))?;
        } else {
            console::line(format_args!(
                "{examined} examined: {broken} broken, {unread} not read"
            ))?;
        }
        Ok((broken, unread))
    }
}
