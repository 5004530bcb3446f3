; RUN: llc -mtriple=riscv64-unknown-linux-gnu -enable-subreg-liveness=0 -o - %s | FileCheck %s
; execution: the result is wrong, but not with -riscv-enable-copy-propagation=false
; FIXME: The checks pin the faulty allocation.
; main returns 0x40040002.
; With the reference allocator it returns 0x40040012.
; CHECK: main:                                   # @main
; CHECK: lui	a0, %hi(data)
; CHECK: addi	a0, a0, %lo(data)
; CHECK: vsetivli	zero, 4, e32, m1, ta, ma
; CHECK: vle32.v	v20, (a0)
; CHECK: vmv.v.i	v8, 1
; CHECK: vsetivli	zero, 12, e32, m4, ta, ma
; CHECK: vmv.v.i	v16, -1
; CHECK: li	a1, 12
; CHECK: vsetivli	zero, 4, e32, m1, ta, ma
; CHECK: vadd.vi	v20, v20, -1
; CHECK: vsetivli	zero, 8, e32, m2, ta, ma
; CHECK: vslideup.vi	v8, v20, 4
; CHECK: vsetivli	zero, 12, e32, m4, tu, ma
; CHECK: vslideup.vi	v8, v16, 8
; CHECK: vsetivli	zero, 4, e32, m2, ta, ma
; CHECK: vslidedown.vi	v24, v8, 4
; CHECK: vmv1r.v	v20, v10
; CHECK: addi	a2, a0, 56
; CHECK: vmv1r.v	v19, v24
; CHECK: vsetivli	zero, 4, e32, m4, ta, ma
; CHECK: vslidedown.vi	v20, v8, 8
; CHECK: vsetivli	zero, 4, e32, m1, ta, ma
; CHECK: vsseg3e32.v	v18, (a2)
; CHECK: addi	a2, a0, 24
; CHECK: vsetivli	zero, 8, e32, m2, ta, ma
; CHECK: vlseg2e32.v	v8, (a2)
; CHECK: addi	a0, a0, 32
; CHECK: vsetivli	zero, 2, e64, m1, ta, ma
; CHECK: vlse32.v	v12, (a0), a1
; CHECK: vmv.v.i	v13, 1
; CHECK: vsetivli	zero, 4, e64, m2, ta, ma
; CHECK: vredsum.vs	v8, v8, v13
; CHECK: vmv.x.s	a0, v8
; CHECK: vmv.x.s	a1, v12
; CHECK: and	a0, a0, a1
; CHECK: addi	a0, a0, 1
; CHECK: slli	a0, a0, 32
; CHECK: srli	a0, a0, 32
; CHECK: addi	a0, a0, 1
; CHECK: ret
; CHECK: data:
; ModuleID = 'input.ll'
source_filename = "input.ll"
target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

@data = internal global [28 x i64] [i64 3870439350986461891, i64 -1666121680224959351, i64 -129475410746127383, i64 -3731225855723621304, i64 -93708363899190160, i64 -1361607698524188877, i64 -8453857115646056535, i64 -4378375557919451062, i64 -4587993806198124844, i64 6643470697846269974, i64 1951463759139232191, i64 -8813741588221141319, i64 6197797169019486524, i64 5892852738897683971, i64 8398893550145881765, i64 -3329530986448552605, i64 1231523276197192050, i64 7772498369849572574, i64 3658426408997776498, i64 5408687892614766012, i64 -9221351454575041013, i64 6742892146861598578, i64 2341026248097231268, i64 -4835050080808878580, i64 6522291821549838686, i64 -7481705205203597977, i64 -2747902114145029330, i64 -662855690367810073], align 8

; Function Attrs: nounwind
define i64 @main() #0 {
  %1 = load <4 x i32>, ptr @data, align 8
  %2 = sub <4 x i32> %1, splat (i32 1)
  %3 = shufflevector <4 x i32> splat (i32 1), <4 x i32> %2, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>
  %4 = shufflevector <4 x i32> splat (i32 -1), <4 x i32> poison, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 poison, i32 poison, i32 poison, i32 poison>
  %5 = shufflevector <8 x i32> %3, <8 x i32> %4, <12 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11>
  %6 = shufflevector <12 x i32> %5, <12 x i32> poison, <12 x i32> <i32 0, i32 4, i32 8, i32 1, i32 5, i32 9, i32 2, i32 6, i32 10, i32 3, i32 7, i32 11>
  store <12 x i32> %6, ptr getelementptr (i64, ptr @data, i64 7), align 8
  %7 = load <16 x i32>, ptr getelementptr (i64, ptr @data, i64 3), align 8
  %8 = shufflevector <16 x i32> %7, <16 x i32> poison, <8 x i32> <i32 0, i32 2, i32 4, i32 6, i32 8, i32 10, i32 12, i32 14>
  %9 = bitcast <8 x i32> %8 to <4 x i64>
  %10 = call i64 @llvm.vector.reduce.add.v4i64(<4 x i64> %9)
  %11 = trunc i64 %10 to i32
  %12 = mul i32 1, %11
  %13 = add i32 %12, 1
  %14 = load <6 x i32>, ptr getelementptr (i64, ptr @data, i64 4), align 8
  %15 = shufflevector <6 x i32> %14, <6 x i32> poison, <2 x i32> <i32 0, i32 3>
  %16 = bitcast <2 x i32> %15 to <1 x i64>
  %17 = call i64 @llvm.vector.reduce.add.v1i64(<1 x i64> %16)
  %18 = trunc i64 %17 to i32
  %19 = and i32 %13, %18
  %20 = add i32 %19, 1
  %21 = zext i32 %20 to i64
  %22 = add i64 1, %21
  ret i64 %22
}

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i64 @llvm.vector.reduce.add.v4i64(<4 x i64>) #1

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i64 @llvm.vector.reduce.add.v1i64(<1 x i64>) #1

attributes #0 = { nounwind "target-cpu"="generic-rv64" "target-features"="+m,+d,+c,+v" }
attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
