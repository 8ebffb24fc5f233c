uniform vec4 seg_FromPixels;
uniform vec3 seg_Light[3];
void main() {
  vec3 seg_normal = NormalMatrix * VertexNormal;
  VaryingTexCoord = VertexTexCoord;
  VaryingColor = VertexColor * ConstantColor;
  if (dot(seg_normal, seg_normal) > 0.0)
    VaryingColor.rgb *= seg_Light[2] +
        seg_Light[1] * max(dot(normalize(seg_normal), seg_Light[0]), 0.0);
  gl_PointSize = 1.0;
  gl_Position = position(TransformProjectionMatrix,
      vec4(VertexPosition.xy * seg_FromPixels.xy + seg_FromPixels.zw, VertexPosition.zw));
}
