//! Which classes there are: what the hosts offer, matched with what is running.

use std::collections::BTreeMap;
use std::rc::Rc;

use keel::prelude::*;
use keel::script::PREFIX;
use keel::script::host::{ClassInfo, ScriptHost};
use keel::world::provider::TypeSource;
use keel::world::provider::{ComponentSchema, Hook, HookOutcome};
use keel::{Extension, unknown_name};

use crate::Scripts;
use crate::class::{Class, Standing};

impl TypeSource for Scripts {
    fn types(&self, ctx: &Context) -> Result<Vec<ComponentSchema>> {
        self.refuse_in_callback()?;
        self.survey(offers(ctx)?, &ctx.launch()?.module);
        let classes = self.all().into_iter().filter(|class| class.offered());
        Ok(classes.map(|class| class.schema()).collect())
    }

    fn hook(
        &self,
        ctx: &Context,
        component: &str,
        hook: Hook,
        entities: &[Entity],
    ) -> Result<Vec<HookOutcome>> {
        let class = self.class(component.strip_prefix(PREFIX).unwrap_or(component))?;
        self.run_hook(ctx, class, hook, entities)?;
        Ok(Vec::new())
    }
}

type Offers = BTreeMap<String, (Extension, ClassInfo)>;

fn offers(ctx: &Context) -> Result<Offers> {
    let mut offers = Offers::new();
    for host in ctx.extensions::<dyn ScriptHost>()? {
        for info in ctx.extension::<dyn ScriptHost>(host.id).classes()? {
            let name = info.name.clone();
            if let Some((other, _)) = offers.insert(name.clone(), (host.clone(), info)) {
                let (first, second) = (&other.module, &host.module);
                return Err(Error::invalid(format_args!(
                    "`{first}` and `{second}` both have a script class `{name}`; rename one"
                )));
            }
        }
    }
    Ok(offers)
}

impl Scripts {
    pub fn all(&self) -> Vec<Rc<Class>> {
        self.classes.borrow().values().cloned().collect()
    }

    pub fn class(&self, name: &str) -> Result<Rc<Class>> {
        let classes = self.classes.borrow();
        let known = classes.keys().map(String::as_str);
        let unknown = || Error::invalid(unknown_name("script class", name, known));
        classes.get(name).cloned().ok_or_else(unknown)
    }

    pub fn refuse_in_callback(&self) -> Result<()> {
        let cause = "this cannot be done from inside a script";
        match self.running.get() {
            true => Err(Error::of(ErrorKind::Busy, cause)),
            false => Ok(()),
        }
    }

    /// Gives each class its present code. One that has none stays until its instances have stopped.
    fn survey(&self, offers: Offers, writer: &str) {
        let mut before = self.classes.take();
        let mut classes = self.classes.borrow_mut();
        for (name, (host, info)) in &offers {
            // The world follows a renaming both ways, so one that is undone is a renaming too.
            let renamed = before.iter().find(|(other, old)| {
                let is_kin = info.was.contains(other) || old.info.was.contains(name);
                is_kin && !offers.contains_key(*other) && !before.contains_key(name)
            });
            let former = renamed.map(|(other, _)| other.clone());
            let former = former.as_ref();
            former.inspect(|former| self.timers.borrow_mut().rename(former, name));
            let old = before.remove(former.unwrap_or(name)).unwrap_or_default();
            let mut class = succeed(&old, info.clone(), Some(host.clone()));
            writer.clone_into(&mut class.writer);
            classes.insert(name.clone(), Rc::new(class));
        }
        for (name, old) in before.into_iter().filter(|(_, old)| !old.is_empty()) {
            keel::error!("the script class `{name}` is gone; its entities keep its public fields");
            classes.insert(name, Rc::new(succeed(&old, old.info.clone(), None)));
        }
    }
}

fn succeed(old: &Class, info: ClassInfo, host: Option<Extension>) -> Class {
    let id = |host: &Option<Extension>| host.as_ref().map(|host| host.id);
    let standing = match old.standing.get() {
        Standing::Held if !info.adopted || id(&host) != id(&old.host) => Standing::Reloaded,
        standing => standing,
    };
    let mut class = Class {
        info,
        host,
        instances: old.instances.take().into(),
        newborn: old.newborn.take().into(),
        private: old.private.take().into(),
        standing: standing.into(),
        ..Class::default()
    };
    class.shape = class.schema().shape();
    class
}
