//! Fields, methods and BeanShell's commands.

use super::*;

/// BeanShell's commands in either version, which are called without a receiver.
const COMMANDS: &str = "addClassPath bg bind browseClass cat cd classBrowser clear cp debug desktop dir dirname editor \
    error eval exec exit extend fontMenu frame getBshPrompt getClass getClassPath getResource getSourceFileInfo \
    importCommands importObject javap load makeWorkspace mv object pathToFile print printBanner pwd reloadClasses rm \
    run save server setAccessibility setClassPath setFont setNameCompletion setNameSpace setStrictJava show source \
    sourceRelative thinBorder unset which workspaceEditor";

impl<'s> Evaluator<'s, '_> {
    pub(super) fn command(&mut self, name: &str, args: &'s [Expr]) -> Evaluated<'s> {
        if !COMMANDS.split(' ').any(|command| command == name) {
            return Err(Halt::misuse(message!("eval-no-command", name = name)));
        }
        match (name, self.arguments(args)?.len()) {
            ("print" | "error", 1) => Ok(Operand::primitive(Value::Null)),
            // Some of the others define variables.
            _ => Err(Halt::Undecidable),
        }
    }

    /// Whether names and dots lead to a class, which by convention has a capital, and not to a variable.
    fn names_class(&mut self, expr: &'s Expr) -> Result<bool, Halt> {
        let Some(root) = expr.root().filter(|root| matches!(self.variable(root).form, Form::Undefined(_))) else {
            return Ok(false);
        };
        let has_capital =
            expr.dotted().is_some_and(|path| path.split('.').any(|it| it.starts_with(char::is_uppercase)));
        if has_capital { Ok(true) } else { Err(undefined(root)) }
    }

    pub(super) fn field(&mut self, whole: &'s Expr, on: &'s Expr, field: &str) -> Evaluated<'s> {
        if self.names_class(whole)? {
            let value = on.dotted().and_then(|class| library::constant(&class, field)).unwrap_or(Value::Unknown);
            let is_object = matches!(value, Value::Bool(_) | Value::Unknown);
            return Ok(Operand::new(value, if is_object { Form::Object } else { Form::Primitive }));
        }
        let (receiver, getter) = (self.expr(on)?, getter(field));
        match (receiver.value, receiver.form) {
            (Value::Object(object), _) => Ok(Operand::new(self.host.call(object, &getter, &[])?, form_of(&getter))),
            (Value::Unknown, _) | (_, Form::Object) => Ok(Operand::unknown()),
            _ if matches!(field, "bytes" | "class" | "empty" | "blank") => Ok(Operand::unknown()),
            _ => Err(Halt::thrown(exceptions::MAYBE_CATCHABLE, message!("eval-no-field", field = field))),
        }
    }

    pub(super) fn call(&mut self, on: &'s Expr, method: &str, args: &'s [Expr]) -> Evaluated<'s> {
        let is_class = on.as_name().is_some() && self.names_class(on)?;
        let receiver = if is_class { Operand::unknown() } else { self.expr(on)? };
        let args = self.arguments(args)?;
        let may_be_foreign = receiver.form == Form::Object;
        let value = match receiver.value {
            Value::Object(object) => {
                // Only a `double` can be kept, and a `float` is widened to that only by `setDouble`.
                let kept =
                    |arg: Operand<'_>| if arg.is_float && method != "setDouble" { Value::Unknown } else { arg.value };
                let value = self.host.call(object, method, &args.into_iter().map(kept).collect::<Vec<_>>())?;
                self.unknown_calls += u32::from(value == Value::Unknown);
                value
            }
            _ if may_be_foreign && library::only_logs(method) => Value::Null,
            _ if may_be_foreign && library::asks_for_log_level(method) => Value::Unknown,
            Value::Unknown => return self.call_static(&on.dotted().unwrap_or_default(), method, args),
            _ => {
                let is_float = method == "floatValue";
                let value = self.call_method(receiver, method, args)?;
                if value == Value::Unknown {
                    self.skip_call();
                }
                return Ok(Operand { is_float, ..Operand::new(value, form_of(method)) });
            }
        };
        Ok(Operand::new(value, form_of(method)))
    }

    fn call_method(&mut self, receiver: Operand<'s>, method: &str, args: Vec<Operand<'s>>) -> Result<Value, Halt> {
        match (receiver.form, method) {
            (Form::Text, _) if receiver.value == Value::Null => return Err(library::null_receiver(method)),
            (Form::Text, _) if !library::is_text_method(method) => {
                return Err(Halt::misuse(message!("eval-no-such-method", class = "String", method = method)));
            }
            // A `${…}` that is compared with a text is no primitive, and the host says what it does.
            (Form::Primitive, "equals")
                if receiver.value.is_symbolic() && args.iter().any(|it| it.form == Form::Text) => {}
            // These reach the wrapper that BeanShell keeps a primitive in, which equals nothing that is passed to it.
            (Form::Primitive, "equals") if args.len() == 1 => return Ok(Value::Bool(false)),
            (Form::Primitive, "toString" | "intValue" | "booleanValue") => {}
            (Form::Primitive, "getValue" | "getType" | "getClass" | "hashCode" | "numberValue" | "isNumber") => {
                return Ok(Value::Unknown);
            }
            (Form::Primitive, _) => return Err(Halt::misuse(message!("eval-primitive-method", method = method))),
            _ => {}
        }
        let compares = matches!(method, "equals" | "compareTo");
        if compares && args.iter().chain([&receiver]).any(|it| it.is_float) {
            return Ok(Value::Unknown);
        }
        let receiver = if method == "toString" { receiver.printable() } else { receiver.value };
        let unboxes = !compares && args.iter().any(is_boxed);
        let args: Vec<Value> = args.into_iter().map(|arg| arg.value).collect();
        let value = self.apply(Operation::Method(&receiver, method, &args))?;
        if unboxes && value != Value::Unknown { Err(Halt::Undecidable) } else { Ok(value) }
    }

    pub(super) fn call_static(&mut self, class: &str, method: &str, args: Vec<Operand<'s>>) -> Evaluated<'s> {
        let class = class.trim_start_matches("java.lang.");
        let gives_text = class == "String" || method == "toString";
        let has_float = args.iter().any(|arg| arg.is_float);
        if class == "Math" && args.iter().any(|arg| arg.form == Form::Object && arg.value != Value::Unknown) {
            return Err(Halt::Undecidable);
        }
        let unboxes = !matches!(class, "String" | "InvalidInputException") && args.iter().any(is_boxed);
        let args: Vec<Value> =
            args.into_iter().map(|arg| if gives_text { arg.printable() } else { arg.value }).collect();
        let value = match class {
            "Math" | "Double" if has_float => Value::Unknown,
            _ => self.apply(Operation::Static(class, method, &args))?,
        };
        if value == Value::Unknown {
            match method {
                // Making an object changes nothing that a workflow can see.
                "new" => self.unknown_calls += 1,
                _ => self.skip_call(),
            }
            return Ok(Operand::unknown());
        } else if unboxes {
            return Err(Halt::Undecidable);
        }
        let form = if gives_text { Form::Text } else { form_of(method) };
        Ok(Operand { is_float: class == "Float" && !gives_text, ..Operand::new(value, form) })
    }
}

/// BeanShell 1.2b7 fails to pass such an argument for a primitive parameter, and 2.0b4 unboxes it.
fn is_boxed(arg: &Operand<'_>) -> bool {
    arg.form == Form::Object && arg.is_scalar()
}

/// The form of a known method's result.
fn form_of<'s>(method: &str) -> Form<'s> {
    match method {
        "get" | "put" | "remove" | "getObject" | "getAsActualType" | "valueOf" | "new" => Form::Object,
        "getString" | "getText" | "getCaller" | "getOwner" | "getStatus" | "toString" | "trim" | "toLowerCase"
        | "toUpperCase" | "substring" | "concat" | "replace" | "replaceAll" | "replaceFirst" | "intern" => Form::Text,
        _ => Form::Primitive,
    }
}

/// BeanShell reads `step.status` as `step.getStatus()`.
fn getter(field: &str) -> String {
    let mut letters = field.chars();
    "get".chars().chain(letters.next().map(|first| first.to_ascii_uppercase())).chain(letters).collect()
}
