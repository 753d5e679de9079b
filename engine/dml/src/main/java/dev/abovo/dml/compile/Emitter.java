package dev.abovo.dml.compile;

import static java.util.Objects.requireNonNull;

import dev.abovo.dml.source.Position;
import dev.abovo.dml.value.Decimals;
import dev.abovo.dml.value.Items;
import dev.abovo.dml.value.Operators;
import dev.abovo.dml.value.Vectors;
import dev.abovo.memory.Scratch;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandles;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns an {@link Ir} tree into a hidden subclass of {@link Kernel}. */
final class Emitter {
    private static final ClassDesc SELF = ClassDesc.of(Kernel.class.getPackageName(), "Rules");
    private static final ClassDesc KERNEL = describe(Kernel.class);
    private static final ClassDesc SCRATCH = describe(Scratch.class);
    private static final ClassDesc LONG = ConstantDescs.CD_long;
    private static final ClassDesc INT = ConstantDescs.CD_int;
    private static final ClassDesc OBJECTS = ConstantDescs.CD_Object.arrayType();
    private static final MethodTypeDesc GIVES_WORD = MethodTypeDesc.of(LONG);

    private final List<Slot> slots = new ArrayList<>();
    private final Map<String, Integer> slotNumbers = new HashMap<>();
    private final IdentityHashMap<Object, String> variables = new IdentityHashMap<>();
    private final IdentityHashMap<Object, String> receivers = new IdentityHashMap<>();
    private final IdentityHashMap<Object, ClassDesc> receiverTypes = new IdentityHashMap<>();
    private final List<Object> pinned = new ArrayList<>();
    private final Map<Ir, String> methods = new HashMap<>();
    private final Deque<Ir> unwritten = new ArrayDeque<>();

    private boolean profligate;

    /** The local that holds each formula computed on the way to this point of the current method. */
    private Map<String, Integer> computed = new HashMap<>();

    private static ClassDesc describe(Class<?> type) {
        return ClassDesc.of(type.getName());
    }

    /** The columns that the code uses, in the order of the kernel's table. */
    List<Slot> slots() {
        return slots;
    }

    Kernel emit(Ir body, Position position) {
        try {
            return emit(body);
        } catch (IllegalArgumentException | IllegalAccessException | ClassFormatError tooLarge) {
            throw position.error("this transform is too large to compile; split it into several components");
        }
    }

    private Kernel emit(Ir body) throws IllegalAccessException {
        List<@Nullable Object> data = new ArrayList<>();
        data.add(null);
        data.add(pinned);
        byte[] bytes = ClassFile.of().build(SELF, type -> {
            type.withSuperclass(KERNEL).withFlags(ClassFile.ACC_FINAL);
            type.withMethodBody(
                    ConstantDescs.INIT_NAME,
                    ConstantDescs.MTD_void,
                    0,
                    code -> code.aload(0)
                            .invokespecial(KERNEL, ConstantDescs.INIT_NAME, ConstantDescs.MTD_void)
                            .return_());
            type.withMethodBody(
                    "fresh",
                    MethodTypeDesc.of(KERNEL),
                    0,
                    code -> construct(code).areturn());
            type.withMethodBody("run", MethodTypeDesc.of(ConstantDescs.CD_void, INT), 0, code -> rowLoop(code, body));
            while (!unwritten.isEmpty()) {
                Ir method = unwritten.remove();
                type.withMethodBody(
                        requireNonNull(methods.get(method)),
                        GIVES_WORD,
                        ClassFile.ACC_FINAL,
                        code -> methodBody(code, method));
            }
            for (String variable : variables.values()) type.withField(variable, LONG, 0);
            for (Map.Entry<Object, String> receiver : receivers.entrySet()) {
                type.withField(
                        receiver.getValue(),
                        receiverType(receiver.getKey()),
                        ClassFile.ACC_STATIC | ClassFile.ACC_FINAL);
                data.add(receiver.getKey());
            }
            type.withMethodBody(
                    ConstantDescs.CLASS_INIT_NAME, ConstantDescs.MTD_void, ClassFile.ACC_STATIC, this::initialiser);
        });
        @Nullable Object[] classData = data.toArray();
        MethodHandles.lookup().defineHiddenClassWithClassData(bytes, classData, true);
        return (Kernel) requireNonNull(classData[0]);
    }

    private ClassDesc receiverType(Object receiver) {
        return requireNonNull(receiverTypes.get(receiver));
    }

    /** Whether the code has loops or builds vectors, and so may use far more memory than its results take. */
    boolean isProfligate() {
        return profligate;
    }

    private static CodeBuilder construct(CodeBuilder code) {
        return code.new_(SELF).dup().invokespecial(SELF, ConstantDescs.INIT_NAME, ConstantDescs.MTD_void);
    }

    /** Makes the codecs constants, so that the JIT inlines them, and hands back a first instance in the class data. */
    private void initialiser(CodeBuilder code) {
        ClassDesc lookup = ConstantDescs.CD_MethodHandles_Lookup;
        code.invokestatic(ConstantDescs.CD_MethodHandles, "lookup", MethodTypeDesc.of(lookup))
                .ldc(ConstantDescs.DEFAULT_NAME)
                .ldc(OBJECTS)
                .invokestatic(
                        ConstantDescs.CD_MethodHandles,
                        "classData",
                        MethodTypeDesc.of(
                                ConstantDescs.CD_Object, lookup, ConstantDescs.CD_String, ConstantDescs.CD_Class))
                .checkcast(OBJECTS)
                .astore(0);
        int index = 2;
        for (Map.Entry<Object, String> receiver : receivers.entrySet()) {
            ClassDesc type = receiverType(receiver.getKey());
            code.aload(0).loadConstant(index++).aaload().checkcast(type).putstatic(SELF, receiver.getValue(), type);
        }
        construct(code.aload(0).iconst_0()).aastore().return_();
    }

    private void rowLoop(CodeBuilder code, Ir body) {
        Label done = code.newLabel();
        int row = code.allocateLocal(TypeKind.INT);
        code.aload(0).getfield(KERNEL, "row", INT).istore(row);
        Label next = code.newBoundLabel();
        code.iload(row).iload(1).if_icmpge(done).aload(0).iload(row).putfield(KERNEL, "row", INT);
        optional(code, body);
        code.pop2().iinc(row, 1).goto_(next).labelBinding(done).return_();
    }

    private void reentrantBody(CodeBuilder code, Ir method) {
        profligate = true;
        call(code, new Ir.Method(Kernel.class, "descend", null), List.of());
        code.pop2();
        List<Ir> saved = method.assignments();
        int[] locals = new int[saved.size()];
        for (int i = 0; i < locals.length; i++) {
            locals[i] = code.allocateLocal(TypeKind.LONG);
            code.aload(0).getfield(SELF, variable(saved.get(i)), LONG).lstore(locals[i]);
        }
        Runnable restore = () -> {
            for (int i = 0; i < locals.length; i++)
                code.aload(0).lload(locals[i]).putfield(SELF, variable(saved.get(i)), LONG);
            call(code, new Ir.Method(Kernel.class, "ascend", null), List.of());
            code.pop2();
        };
        Label start = code.newBoundLabel();
        optional(code, method.parts.getFirst());
        Label end = code.newBoundLabel();
        restore.run();
        code.lreturn();
        Label handler = code.newBoundLabel();
        restore.run();
        code.athrow().exceptionCatchAll(start, end, handler);
    }

    private void methodBody(CodeBuilder code, Ir method) {
        if (method.op == Ir.Op.REENTRANT) {
            reentrantBody(code, method);
            return;
        }
        Label start = code.newBoundLabel();
        optional(code, method.parts.getFirst());
        code.lreturn();
        if (method.op == Ir.Op.TRY) {
            Label handler = code.newBoundLabel();
            code.invokestatic(
                            describe(Routine.class), "trap", MethodTypeDesc.of(LONG, describe(RuntimeException.class)))
                    .lreturn();
            code.exceptionCatch(start, handler, handler, describe(RuntimeException.class));
        }
    }

    private void node(CodeBuilder code, Ir node) {
        switch (node.op) {
            case CONSTANT -> {
                if (node.payload != null) pinned.add(node.payload);
                code.loadConstant(node.number);
            }
            case SLOT -> code.loadConstant((long) slotNumber((Slot) requireNonNull(node.payload)));
            case GET -> code.aload(0).getfield(SELF, variable(node), LONG);
            case SET -> {
                code.aload(0);
                node(code, node.parts.getFirst());
                code.dup2_x1().putfield(SELF, variable(node), LONG);
            }
            case CALL -> callOnce(code, node);
            case IF -> branch(code, node.parts);
            case SEQUENCE -> {
                for (int i = 0; i < node.parts.size(); i++) {
                    if (i > 0) code.pop2();
                    node(code, node.parts.get(i));
                }
            }
            case LOOP -> loop(code, node.parts.get(0), node.parts.get(1));
            case TRY, OUTLINED, REENTRANT -> {
                if (methods.putIfAbsent(node, "part" + methods.size()) == null) unwritten.add(node);
                code.aload(0).invokevirtual(SELF, requireNonNull(methods.get(node)), GIVES_WORD);
            }
        }
    }

    private int slotNumber(Slot slot) {
        Integer known = slotNumbers.putIfAbsent(slot.identity(), slots.size());
        if (known != null) return known;
        slots.add(slot);
        return slots.size() - 1;
    }

    private String variable(Ir node) {
        return name(variables, requireNonNull(node.payload), "word");
    }

    private static String name(IdentityHashMap<Object, String> names, Object owner, String prefix) {
        names.putIfAbsent(owner, prefix + names.size());
        return requireNonNull(names.get(owner));
    }

    /** Arithmetic that the rules repeat is done once, and kept in a local. */
    private void callOnce(CodeBuilder code, Ir node) {
        Ir.Method method = (Ir.Method) requireNonNull(node.payload);
        String formula = method.owner() == Decimals.class ? node.formula() : null;
        Integer local = formula == null ? null : computed.get(formula);
        if (local != null) {
            code.lload(local);
            return;
        }
        call(code, method, node.parts);
        if (formula != null) {
            int kept = code.allocateLocal(TypeKind.LONG);
            code.dup2().lstore(kept);
            computed.put(formula, kept);
        }
    }

    /** Code that may be skipped, so that what it computes is not there for the code after it. */
    private void optional(CodeBuilder code, Ir node) {
        Map<String, Integer> before = new HashMap<>(computed);
        node(code, node);
        computed = before;
    }

    private void call(CodeBuilder code, Ir.Method method, List<Ir> arguments) {
        boolean own = method.owner() == Kernel.class;
        ClassDesc owner = describe(method.owner());
        List<ClassDesc> parameters = new ArrayList<>();
        profligate |= method.owner() == Vectors.class
                || (method.owner() == Items.class && method.name().equals("with"));
        if (method.receiver() != null) {
            receiverTypes.put(method.receiver(), owner);
            code.getstatic(SELF, name(receivers, method.receiver(), "codec"), owner);
        }
        code.aload(0);
        if (!own) {
            code.getfield(KERNEL, "scratch", SCRATCH);
            parameters.add(SCRATCH);
        }
        for (Ir argument : arguments) {
            node(code, argument);
            parameters.add(LONG);
        }
        if (own || method.receiver() != null) {
            code.invokevirtual(owner, method.name(), MethodTypeDesc.of(LONG, parameters));
        } else {
            code.invokestatic(owner, method.name(), MethodTypeDesc.of(LONG, parameters));
        }
    }

    private void branch(CodeBuilder code, List<Ir> parts) {
        Label otherwise = code.newLabel();
        Label done = code.newLabel();
        node(code, parts.get(0));
        node(code, parts.get(1));
        code.lcmp().ifne(otherwise);
        optional(code, parts.get(2));
        code.goto_(done).labelBinding(otherwise);
        optional(code, parts.get(3));
        code.labelBinding(done);
    }

    private void loop(CodeBuilder code, Ir condition, Ir body) {
        profligate = true;
        Label done = code.newLabel();
        Label next = code.newBoundLabel();
        node(code, condition);
        code.loadConstant(Operators.TRUE).lcmp().ifne(done);
        optional(code, body);
        code.pop2().goto_(next).labelBinding(done).lconst_0();
    }
}
