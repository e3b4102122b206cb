//! Puts what the import decided into words.

use std::collections::{BTreeMap, BTreeSet};

use super::Import;
use super::facets::Facet;
use super::flaws::Flaws;
use super::objects::Objects;
use super::start::Start;
use crate::engine::{MeshObject, MeshReport, Sides, Solidity, Solids};
use crate::games::redguard::actor::Surface;
use crate::games::redguard::level::some_of;
use crate::mesh::soup::Soup;

/// Sentences that each name some objects, in the order of their first use.
#[derive(Default)]
struct Decisions(Vec<(String, BTreeSet<usize>)>, BTreeMap<String, usize>);

impl Decisions {
    fn add(&mut self, what: String, object: usize) {
        let index = *self.1.entry(what).or_insert_with_key(|what| {
            self.0.push((what.clone(), BTreeSet::new()));
            self.0.len() - 1
        });
        self.0[index].1.insert(object);
    }
}

impl Import<'_> {
    pub(super) fn report(
        &self,
        soup: &Soup,
        objects: &Objects,
        facets: &[Facet],
        shunned: &[bool],
        flaws: &Flaws,
        start: &Start,
    ) -> MeshReport {
        let names = &soup.objects.all;
        let mut listed = BTreeMap::new();
        for face in soup
            .faces
            .iter()
            .filter(|it| !objects.all[it.object].is_marker)
        {
            let object = listed.entry(face.object).or_insert_with(|| MeshObject {
                name: names[face.object].clone(),
                faces: 0,
                solidity: objects.all[face.object].solidity,
                sides: objects.all[face.object].sides,
                surfaces: Vec::new(),
                flaws: Vec::new(),
            });
            object.faces += 1;
        }
        for (flaw, number) in flaws.keys() {
            (listed.get_mut(number).into_iter()).for_each(|it| it.flaws.push(flaw.label()));
        }

        let mut decisions = Decisions::default();
        for (&number, object) in &listed {
            let treatment = &objects.all[number];
            match object.solidity {
                Solidity::Solid if treatment.is_wanted => {
                    decisions.add("solid, by your choice".into(), number)
                }
                // A warning names a backdrop.
                Solidity::Solid | Solidity::Backdrop => {}
                other => decisions.add(other.to_string(), number),
            }
            match object.sides {
                Sides::Front => {}
                Sides::Flipped => decisions.add("flipped".into(), number),
                Sides::Both => decisions.add("two-sided".into(), number),
            }
        }
        let made_of = facets.iter().filter(|it| it.surface != Surface::UNKNOWN);
        let made_of: BTreeSet<_> = made_of
            .map(|it| (it.object, it.material, it.surface))
            .collect();
        for (number, material, surface) in made_of {
            let name = surface.word();
            if let Some(object) = listed
                .get_mut(&number)
                .filter(|it| !it.surfaces.contains(&name))
            {
                object.surfaces.push(name.clone());
            }
            let effect = if surface.is_lethal() {
                ", which kills"
            } else {
                ""
            };
            let why = match material {
                None => "by your choice".into(),
                Some(_) if !(surface.is_lethal() || surface.is_water()) => continue,
                Some(it) if objects.materials[it].is_guessed => {
                    format!(
                        "by a word in the name of the material {}",
                        soup.materials.all[it]
                    )
                }
                Some(it) => format!(
                    "as the scene says of the material {}",
                    soup.materials.all[it]
                ),
            };
            decisions.add(format!("{name}{effect}, {why}"), number);
        }
        if self.markers.is_empty() {
            let caught = facets
                .iter()
                .zip(shunned)
                .filter(|(_, is_shunned)| **is_shunned);
            for number in caught.map(|(it, _)| it.object).collect::<BTreeSet<_>>() {
                decisions.add(
                    "taken for a kill plane or a sky, and no place to start".into(),
                    number,
                );
            }
        }

        let solids = self.choices.solids.unwrap_or_default();
        let is_all_solid = listed.values().all(|it| it.solidity == Solidity::Solid);
        let rule = is_all_solid.then(|| match solids {
            Solids::ByName => "every object is solid".to_owned(),
            Solids::Everything => "every object is solid, whatever its name".to_owned(),
        });
        let sentence = |(what, objects): (String, BTreeSet<usize>)| {
            format!("{what}: {}", some_of(objects.iter().map(|&it| &names[it])))
        };
        let sentences = rule
            .into_iter()
            .chain(decisions.0.into_iter().map(sentence));
        MeshReport {
            decisions: start.decisions.iter().cloned().chain(sentences).collect(),
            objects: listed.into_values().collect(),
            surfaces: Surface::words().collect(),
            solids,
            start: self.choices.start.unwrap_or_default(),
            markers: start.kept.clone(),
            origin: start.origin,
        }
    }
}
