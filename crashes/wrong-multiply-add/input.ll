; RUN: llc -mtriple=riscv64-unknown-linux-gnu -mattr=+v -o - %s | FileCheck %s
; execution: the result is wrong, as the checker predicts
; FIXME: The checks pin the faulty allocation. Only lanes 0 and 7 of %b, in v0,
; are stored, and the multiply-add reads all eight from that slot.
; CHECK: vl8re64.v v0, (a1)
; CHECK-NOT: vs8r.v v0,
; CHECK: vmv1r.v v24, v0
; CHECK-NEXT: vmv1r.v v31, v7
; CHECK: vs8r.v v24,
; CHECK: vl8r.v v24,
; CHECK-NEXT: vmadd.vv v8, v16, v24
target triple = "riscv64-unknown-linux-gnu"

@in = internal global [1024 x i64] zeroinitializer
@out = internal global [512 x i64] zeroinitializer
@result = internal global [512 x i64] zeroinitializer

define void @f(ptr %pa, ptr %pb, ptr %pc, ptr %out, ptr %result, i1 %rare, i1 %other) noinline nounwind {
entry:
  %a = load volatile <vscale x 8 x i64>, ptr %pa, align 8
  %b = load volatile <vscale x 8 x i64>, ptr %pb, align 8
  %c = load volatile <vscale x 8 x i64>, ptr %pc, align 8
  br i1 %rare, label %t1, label %j1, !prof !0
t1:
  store volatile i8 0, ptr %out
  br label %j1
j1:
  %m = mul <vscale x 8 x i64> %c, %a
  %r = add <vscale x 8 x i64> %m, %b
  %x0 = load volatile <vscale x 8 x i64>, ptr %pa, align 8
  %y0 = add <vscale x 8 x i64> %x0, %r
  store volatile <vscale x 8 x i64> %y0, ptr %out, align 8
  br i1 %other, label %t2, label %j2
t2:
  store volatile i8 0, ptr %out
  br label %j2
j2:
  store volatile <vscale x 8 x i64> %r, ptr %result, align 8
  store volatile <vscale x 8 x i64> %x0, ptr %out, align 8
  store volatile <vscale x 8 x i64> %y0, ptr %out, align 8
  %c0 = call <vscale x 1 x i64> @llvm.vector.extract.nxv1i64.nxv8i64(<vscale x 8 x i64> %c, i64 0)
  store volatile <vscale x 1 x i64> %c0, ptr %out, align 8
  %c2 = call <vscale x 1 x i64> @llvm.vector.extract.nxv1i64.nxv8i64(<vscale x 8 x i64> %c, i64 2)
  store volatile <vscale x 1 x i64> %c2, ptr %out, align 8
  %b7 = call <vscale x 1 x i64> @llvm.vector.extract.nxv1i64.nxv8i64(<vscale x 8 x i64> %b, i64 7)
  store volatile <vscale x 1 x i64> %b7, ptr %out, align 8
  %b0 = call <vscale x 1 x i64> @llvm.vector.extract.nxv1i64.nxv8i64(<vscale x 8 x i64> %b, i64 0)
  store volatile <vscale x 1 x i64> %b0, ptr %out, align 8
  %a4 = call <vscale x 1 x i64> @llvm.vector.extract.nxv1i64.nxv8i64(<vscale x 8 x i64> %a, i64 4)
  store volatile <vscale x 1 x i64> %a4, ptr %out, align 8
  %a6 = call <vscale x 1 x i64> @llvm.vector.extract.nxv1i64.nxv8i64(<vscale x 8 x i64> %a, i64 6)
  store volatile <vscale x 1 x i64> %a6, ptr %out, align 8
  ret void
}

; in[i] = i, so element i of the result is (i + 200) * i + (i + 100). The first
; 16 of them add up to 26960.
define i64 @main() nounwind {
entry:
  br label %fill
fill:
  %i = phi i64 [ 0, %entry ], [ %next, %fill ]
  %p = getelementptr i64, ptr @in, i64 %i
  store i64 %i, ptr %p
  %next = add i64 %i, 1
  %full = icmp eq i64 %next, 1024
  br i1 %full, label %run, label %fill
run:
  call void @f(ptr @in, ptr getelementptr (i64, ptr @in, i64 100), ptr getelementptr (i64, ptr @in, i64 200), ptr @out, ptr @result, i1 false, i1 false)
  %first = load <16 x i64>, ptr @result, align 8
  %sum = call i64 @llvm.vector.reduce.add.v16i64(<16 x i64> %first)
  ret i64 %sum
}

!0 = !{!"branch_weights", i32 1, i32 50}
