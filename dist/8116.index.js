export const id=8116;export const ids=[8116];export const modules={18116:((e,t,n)=>{n.r(t);n.d(t,{renderCommitBody:()=>renderCommitBody});var r=n(16280);var i=n(88580);var a=n(50032);var o=n(35926);const s=72;const c=16e3;const l=`    `;const u=/^(?:[a-z](?=\w*(?:-\w+)+[ \t]*:)|-(?=--))/gim;function renderCommitBody(e,t){const n=(0,r.SO)(e,c);const l=(0,a.D)(n);const[d,...f]=l?.children??[];const p=d?.type===`blockquote`&&f.length===0?d:l;const m=p?renderBlocks(p.children,s,`

`):n;return(0,o.VO)((0,i.Rg)(m),t).replace(/#(?=\d)|GH-(?=\d)/gi,`$&${i.Pj}`).replace(u,`$&${i.Pj}`).split(`
`).map(e=>e.trimEnd()).join(`
`).trimEnd()}function renderBlocks(e,t,n){return e.map(e=>renderBlock(e,t)).filter(Boolean).join(n)}function renderBlock(e,t){switch(e.type){case`code`:return e.value.replace(/^/gm,l);case`blockquote`:return renderBlocks(e.children,t-2,`

`).replace(/^/gm,`> `);case`list`:return renderList(e,t);case`table`:return e.children.map(e=>e.children.map(renderInline).join(` | `)).join(`
`);default:return wrapText(renderInline(e),t)}}function renderList({children:e,ordered:t,start:n},r){const i=e.map((e,i)=>{const a=t?`${(n??1)+i}. `:`- `;const o=renderBlocks(e.children,r-a.length,`
`);const s=typeof e.checked===`boolean`?`[ ] `:``;return a+s+o.replaceAll(`
`,`\n${` `.repeat(a.length)}`)});return i.join(`
`)}function renderInline(e){if(e.type===`inlineCode`)return`\`${e.value}\``;if(e.type===`text`)return e.value;if(e.type===`break`)return`
`;return`children`in e?e.children.map(renderInline).join(``):``}function wrapText(e,t){const n=[];for(const r of(0,i.Rg)(e).split(`
`)){let e=``;for(const[i]of r.matchAll(/(?:`[^`]{1,200}`|\S)+/g)){if(e&&e.length+1+i.length>t){n.push(e);e=i}else e=e?`${e} ${i}`:i}n.push(e)}return n.join(`
`)}}),50032:((e,t,n)=>{n.d(t,{D:()=>parseMarkdown,i:()=>listNodes});var r=n(74101);var i=n(60844);var a=n(52297);const o=24;const s=new RegExp(`^(?:[ \\t]*(?:>|(?:[-+*]|\\d+[.)])[ \\t])){${o}}`,`m`);function parseMarkdown(e){if(s.test(e))return null;try{const t=(0,r.Y)(e,{extensions:[(0,a.T)()],mdastExtensions:[(0,i.C)()]});return exceedsDepth(t,o)?null:t}catch(e){if(e instanceof RangeError)return null;throw e}}function exceedsDepth(e,t){return t<0||`children`in e&&e.children.some(e=>exceedsDepth(e,t-1))}function listNodes(e){return[e,...`children`in e?e.children.flatMap(listNodes):[]]}})};