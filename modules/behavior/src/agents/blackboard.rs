//! An agent's keys, and those that it shares.
//!
//! A team holds the truth of a shared key. Each member's row has a copy, brought up to date before
//! its tick, so a write costs the same however large the team is.

use std::rc::Rc;

use keel::prelude::*;
use keel::standard::behavior::KeyType;

use super::{Agent, Roster};
use crate::tick::Mark;
use crate::tree::{Datum, Key, KeyId};

#[derive(Data, Clone, Default)]
pub struct Team {
    pub name: String,
    /// A team without any is forgotten.
    members: u32,
    /// Changes with each write.
    pub version: u32,
    pub keys: Vec<SharedKey>,
}

#[derive(Data, Clone, Default)]
pub struct SharedKey {
    pub name: String,
    pub ty: KeyType,
    packed: Vec<u8>,
}

impl SharedKey {
    pub fn datum(&self) -> Datum {
        Datum::unpack(self.ty, &self.packed)
    }
}

impl Team {
    fn get(&self, key: &Key) -> Option<Datum> {
        let mut keys = self.keys.iter();
        keys.find(|shared| shared.name == key.name && shared.ty == key.ty)
            .map(SharedKey::datum)
    }

    pub fn set(&mut self, name: &str, datum: &Datum) {
        let (ty, packed) = (datum.ty(), datum.to_bytes());
        match self
            .keys
            .iter_mut()
            .find(|shared| shared.name == name && shared.ty == ty)
        {
            Some(shared) if shared.packed == packed => return,
            Some(shared) => shared.packed = packed,
            None => self.keys.push(SharedKey {
                name: name.to_owned(),
                ty,
                packed,
            }),
        }
        self.version = self.version.wrapping_add(1);
    }
}

impl Roster {
    /// A key as the agent's tree last saw it.
    #[inline]
    pub fn own(&self, agent: usize, key: KeyId) -> Datum {
        let (tree, Agent { row, extra, .. }) = (self.tree_of(agent), &self.agents[agent]);
        let Key { ty, at, .. } = tree.program.keys[key];
        match ty {
            KeyType::String => Datum::Text(
                extra
                    .as_ref()
                    .and_then(|extra| extra.texts.get(at))
                    .cloned()
                    .unwrap_or_default(),
            ),
            _ => Datum::unpack(ty, &tree.rows[row + at..]),
        }
    }

    pub fn read(&self, agent: usize, key: KeyId) -> Datum {
        let declared = &self.tree_of(agent).program.keys[key];
        let shared = self
            .team_of(agent)
            .filter(|_| declared.shared)
            .and_then(|team| team.get(declared));
        shared.unwrap_or_else(|| self.own(agent, key))
    }

    pub fn write(&mut self, agent: usize, key: KeyId, datum: Datum) {
        let Agent { tree, team, .. } = self.agents[agent];
        let declared = &self.trees[tree as usize].program.keys[key];
        if declared.shared && team != 0 {
            self.teams[team as usize - 1].set(&declared.name, &datum);
        }
        self.write_own(agent, key, datum);
    }

    pub fn write_own(&mut self, agent: usize, key: KeyId, datum: Datum) {
        if self.own(agent, key) == datum {
            return;
        }
        let agent = &mut self.agents[agent];
        let tree = &mut self.trees[agent.tree as usize];
        let (key, row) = (&tree.program.keys[key], &mut tree.rows[agent.row..]);
        if let Datum::Text(text) = datum {
            let texts = &mut agent.extra_mut().texts;
            texts.resize(texts.len().max(key.at + 1), String::new());
            texts[key.at] = text;
        } else {
            datum.store(&mut row[key.at..]);
        }
        key.voids
            .iter()
            .for_each(|condition| row[*condition] = Mark::default().0);
        if key.stirs {
            agent.wake = 0;
        }
    }

    pub fn team_of(&self, agent: usize) -> Option<&Team> {
        self.teams
            .get((self.agents[agent].team as usize).checked_sub(1)?)
    }

    pub fn team_named(&self, name: &str) -> Option<usize> {
        self.teams
            .iter()
            .position(|team| team.members > 0 && team.name == name)
    }

    #[inline]
    pub fn sync(&mut self, agent: usize) {
        if self
            .team_of(agent)
            .is_some_and(|team| team.version != self.agents[agent].synced)
        {
            self.share(agent);
        }
    }

    /// Takes the team's value of each shared key, or gives it one if it has none.
    pub fn share(&mut self, agent: usize) {
        let Some(team) = (self.agents[agent].team as usize).checked_sub(1) else {
            return;
        };
        let program = Rc::clone(&self.tree_of(agent).program);
        for (id, key) in program
            .keys
            .iter()
            .enumerate()
            .filter(|(_, key)| key.shared)
        {
            match self.teams[team].get(key) {
                Some(datum) => self.write_own(agent, id, datum),
                None => self.write(agent, id, self.own(agent, id)),
            }
        }
        self.agents[agent].synced = self.teams[team].version;
    }

    pub fn join_team(&mut self, agent: usize, name: &str) {
        if self.team_of(agent).map_or("", |team| &team.name) == name {
            return;
        }
        self.sync(agent);
        self.leave_team(agent);
        if name.is_empty() {
            return;
        }
        let team = self.team_named(name).unwrap_or_else(|| {
            let unused = self
                .teams
                .iter()
                .position(|team| team.members == 0)
                .unwrap_or(self.teams.len());
            self.teams
                .resize(self.teams.len().max(unused + 1), Team::default());
            self.teams[unused].name = name.to_owned();
            unused
        });
        self.teams[team].members += 1;
        self.agents[agent].team = team as u32 + 1;
        self.share(agent);
    }

    pub fn leave_team(&mut self, agent: usize) {
        if let Some(team) = (std::mem::take(&mut self.agents[agent].team) as usize).checked_sub(1) {
            self.teams[team].members -= 1;
            if self.teams[team].members == 0 {
                self.teams[team] = Team::default();
            }
        }
    }
}
