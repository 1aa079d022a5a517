//! The functions of an objective, read over symbols.

use super::lift::{Lift, Value};
use super::number::NormSum;
use super::stop::{Lifted, unsupported};
use crate::rules::form::Vector;
use crate::rules::scene::{Objective, Origin};
use minimax_check_core::enclosure::Side;
use minimax_check_lang::text::graph::{Id, Node, Quantity};

impl Lift<'_> {
    pub fn measure(&mut self, quantity: Quantity, id: Id) -> Lifted<Value> {
        let node = &self.graph.nodes[id];
        let F = &self.objective(node.args[0])?;
        if quantity.takes_lambda() {
            return self.proximal(quantity, F, node);
        }
        if let Some(solution) = self.solution(quantity, F, id)? {
            return Ok(Value::Vector(solution));
        }
        if quantity == Quantity::Mixed {
            let pairs = [1, 2].map(|k| self.vector(node.args[k]));
            return Ok(Value::Vector(self.scene.mixed(F, &pairs)));
        }
        // The points are one pair, of which a part may be missing.
        let pair: Vector = node.args[1..].iter().map(|&id| self.vector(id)).sum();
        let [mut x, mut y] = Side::BOTH.map(|side| pair.part(side));
        let scene = &mut self.scene;
        match quantity {
            Quantity::Phi | Quantity::GradPhi | Quantity::Maximizer => y = scene.maximizer(F, &x),
            Quantity::Psi | Quantity::Minimizer => x = scene.minimizer(F, &y),
            Quantity::LeastValue if !(self.graph.is_convex() && self.graph.class.is_concave()) => {
                return Ok(Value::Number(scene.least_value(F).into()));
            }
            Quantity::Saddle | Quantity::LeastValue => {
                [x, y] = scene.solution(Origin::Saddle(F.clone()), F, None)
            }
            _ => {}
        }
        let sign = scene.sign(Side::Y);
        let mut gradient = |side| scene.gradient(side, F, &x, &y);
        Ok(match quantity {
            Quantity::Value | Quantity::Phi | Quantity::Psi | Quantity::LeastValue => {
                Value::Number(scene.value(F, &x, &y).into())
            }
            Quantity::GradX | Quantity::GradPhi => Value::Vector(gradient(Side::X)),
            Quantity::GradY => Value::Vector(gradient(Side::Y)),
            Quantity::Field => Value::Vector(gradient(Side::X) + sign * gradient(Side::Y)),
            Quantity::Residual => Value::Number(NormSum::norm(scene.residual(F, &x, &y).square())),
            Quantity::Maximizer => Value::Vector(y),
            Quantity::Minimizer => Value::Vector(x),
            Quantity::Saddle => Value::Vector(x + y),
            Quantity::Gap => {
                let best = [scene.minimizer(F, &y), scene.maximizer(F, &x)];
                Value::Number((scene.value(F, &x, &best[1]) - scene.value(F, &best[0], &y)).into())
            }
            _ => unreachable!("it was read above"),
        })
    }

    /// None for any other quantity.
    fn solution(&mut self, quantity: Quantity, F: &Objective, id: Id) -> Lifted<Option<Vector>> {
        let node = &self.graph.nodes[id];
        let name = self.graph.starts(node).next().map_or("", |it| it.0);
        let label = (name.trim_end_matches(".x").to_owned(), id);
        let [x, y] = match quantity {
            Quantity::NearestMaximizer if self.is_under_mean => {
                return unsupported(node.span, "which maximiser it is depends on the sample");
            }
            Quantity::AnyMaximizer | Quantity::NearestMaximizer => {
                let x = self.vector(node.args[1]);
                let top = self.scene.any_maximizer(label, F, &x);
                if quantity == Quantity::NearestMaximizer {
                    let y = self.vector(node.args[2]);
                    let rise = self.scene.value(F, &x, &top) - self.scene.value(F, &x, &y);
                    self.scene.climbs.push([rise, (&y - &top).square()]);
                }
                return Ok(Some(top));
            }
            Quantity::AnySolution => {
                self.scene
                    .solution(Origin::AnySolution(label, F.clone()), F, None)
            }
            Quantity::Minty => self.scene.minty(F),
            Quantity::Resolvent => {
                let (from, step) = (self.vector(node.args[1]), self.parameter(node.args[2])?);
                self.recip(&step, node.span)?;
                let origin = Origin::Resolvent(F.clone(), from.clone(), step.clone());
                self.scene.solution(origin, F, Some((&from, &step)))
            }
            _ => return Ok(None),
        };
        Ok(Some(x + y))
    }

    fn proximal(&mut self, quantity: Quantity, F: &Objective, node: &Node) -> Lifted<Value> {
        let x = &self.vector(node.args[1]);
        let lambda = self.parameter(node.args[2])?;
        let inverse = self.recip(&lambda, node.span)?;
        let p = self.scene.prox(F, x, &lambda);
        let y = self.scene.maximizer(F, &p);
        Ok(match quantity {
            Quantity::Prox => Value::Vector(p),
            Quantity::GradEnvelope => Value::Vector(inverse * (x - &p)),
            _ => {
                let penalty = NormSum::square((x - &p).square()).scaled(&(inverse / 2));
                Value::Number(NormSum::from(self.scene.value(F, &p, &y)).plus(penalty))
            }
        })
    }
}
