void main() {
  vec4 seg_color = clamp(effect(seg_straight(VaryingColor, seg_Mode.x * seg_Mode.y), MainTex,
                                VaryingTexCoord.st, love_PixelCoord), 0.0, 1.0);
  if (seg_color.a < abs(seg_Mode.z)) discard;
  if (seg_Mode.z < 0.0) seg_color.a = VaryingColor.a;
  gl_FragColor = vec4(seg_color.rgb * mix(1.0, seg_color.a, seg_Mode.y), seg_color.a);
}
