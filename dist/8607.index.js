export const id=8607;export const ids=[8607];export const modules={57140:((e,t,n)=>{n.d(t,{s:()=>detectEnterpriseServer});var r=n(22086);const i=/(^|\.)github\.com(-|$)|\.ghe\.com$|^[^.]+$/i;async function detectEnterpriseServer(e){const t=e===null?null:(0,r.j)(e,process.env,new AbortController().signal);const n=URL.parse(process.env.GITHUB_SERVER_URL??``)?.hostname??(await t?.getOrigin())?.host;return n!==undefined&&!i.test(n)}}),11828:((e,t,n)=>{n.r(t);n.d(t,{initManagedConfig:()=>initManagedConfig});var r=n(76760);var i=n(87271);var a=n(89939);var o=n(29925);var s=n(93326);var c=n(24111);var l=n(54728);var u=n(11672);var d=n(30312);var f=n(38815);var p=n(30046);var m=n(72817);;function renderRegistryYaml({run:e,formatter:t,setup:n,model:r,platform:a,dockerSocket:o,publisherUrl:s}){const{provider:c,id:l,thinking:u,api:d,maxTokens:f}=r;const m=(0,i.mk)(c);const h=t?.setup??n;const g=t?`
    - id: format
      version: 1
      kind: command
      implementation: commands.v1
      digest: { algorithm: sha256, hex: <hash> }
      capabilities: [sandboxed_execution, workspace_write]
      parameters: { run: [${formatYamlScalar(t.format)}] }`:``;return`# What may run, and with which credentials. After any edit, run \`loopwright pin\`.
apiVersion: loopwright.dev/v1alpha1
kind: TrustedRegistry
metadata: { name: operator }
spec:
  version: 1
  resourceVersion: rev-1
  handlers:
    - id: author
      version: 1
      kind: agent
      implementation: pi.agent.v1
      digest: { algorithm: sha256, hex: <hash> }
      capabilities: [pi]
      parameters: { purpose: task, prompt: Reach the goal with the smallest change. }${g}
    - id: tests
      version: 1
      kind: check
      implementation: command.v1
      digest: { algorithm: sha256, hex: <hash> }
      capabilities: [sandboxed_execution]
      parameters: { checkId: tests, run: ${formatYamlScalar(e)}, timeoutSeconds: 600 }
  roleProfiles:
    - id: builder
      selection: { provider: ${c}, model: ${formatYamlScalar(l)}, thinking: ${u}, api: ${d} }
      tools: [read, write, edit, bash]
      context:
        version: 2
        mode: estimated_guard
        estimator: lw-pi-final-json-bytes-v1
        proofId: null
        evidence: estimated
        workingWindowCeiling: 400000
        maxRequestBytes: 400000
        serviceMargin: 32768
        toolReserve: 32768
        maxOutputTokens: ${f}
      runtimeRef: runner
      providerCredentialRef: model-key
  resources: []
  runtimeProfiles:
    - id: runner
      dockerExecutable: /usr/bin/docker
      dockerSocket: ${formatYamlScalar(o)} # on the machine that runs the task
      ${h?`setup: ${formatYamlScalar(h)}`:`# setup: a shell line that installs the dependencies`}
      identity:
        sdkIntegrity: pi-sdk-v1
        graphDigest: { algorithm: sha256, hex: <hash> }
        imageDigest: sha256:<hash>
        configDigest: { algorithm: sha256, hex: <hash> }
        profile: ${a}
  credentialBindings:
    - id: model-key
      consumer: provider
      destinationRef: ${c}
      environmentNames: [${m}]
      template: \${${m}}
    - id: publisher-key
      consumer: publisher
      destinationRef: publisher
      environmentNames: [${p.X}]
      template: \${${p.X}}
  environmentBindings:
    - name: ${m}
      classification: credential
      paths: [/spec/credentials/0/template]
    - name: ${p.X}
      classification: credential
      paths: [/spec/credentials/1/template]
  publicationEndpoints:
    - id: publisher
      url: ${formatYamlScalar(s??`http://127.0.0.1:8787/`)} # where \`loopwright serve\` listens
      signingCredentialRef: publisher-key
      authCredentialRef: null
      timeoutMs: 60000
`}function renderControllerYaml(e){const{name:t,goal:n,repository:r,scope:a,model:o,formatter:s}=e;const{provider:c,id:l,thinking:u,maxTokens:d}=o;const f=(0,i.mk)(c);const p=s?`
        - { id: format, kind: command, uses: format, roleId: null, dependsOn: [author] }`:``;const m=s?` { stepId: format, handlerRef: format },`:``;return`# The task. It can ask only for what the registry allows.
apiVersion: loopwright.dev/v1alpha1
kind: ControllerConfig
spec:
  registry:
    name: operator
    digest: { algorithm: sha256, hex: <hash> }
  task:
    apiVersion: loopwright.dev/v1alpha1
    kind: TaskContract
    spec:
      goal: ${formatEscapedScalar(n)}
      taskpack: ${formatEscapedScalar(t)}
      target: { repository: ${r}, baseRevision: HEAD, sourceRevision: HEAD, matrix: null }
      scope:
        writable: [${a.writable.map(formatEscapedScalar).join(`, `)}]
        protected: [${a.protected.map(formatEscapedScalar).join(`, `)}]
      roles:
        - id: builder
          adapter: pi
          provider: ${c}
          model: ${formatEscapedScalar(l)}
          thinking: ${u}
          tools: [read, write, edit, bash]
      trustedContext: { revision: rev-1, discovery: disabled, resources: [] }
      budgets:
        wallTimeMs: 1800000
        totalTokens: 2000000
        perCallOutputTokens: ${d}
        maxModelCalls: 80
        maxConcurrency: 1
        maxFormatRepairs: 1
        maxImplementationRepairs: 2
        maxTransportRetries: 5
        enforcement:
          wallTime: hard_admission
          tokens: hard_admission
          modelCalls: hard_admission
          concurrency: hard_admission
          formatRepairs: hard_admission
          implementationRepairs: hard_admission
          transportRetries: hard_admission
      steps:
        - { id: author, kind: agent, uses: author, roleId: builder, dependsOn: [] }${p}
        - { id: tests, kind: check, uses: tests, roleId: null, dependsOn: [${s?`format`:`author`}] }
      acceptance:
        required: [tests]
        checks: [{ id: tests, allowedEvidenceLevels: [local_execution] }]
  profiles:
    roles: [{ roleId: builder, profileRef: builder }]
    steps: [{ stepId: author, handlerRef: author },${m} { stepId: tests, handlerRef: tests }]
  controls:
    drainReserveMs: 120000
    maxAttempts: 4
    repeatFailureLimit: 2
    submission: { mode: artifact_or_assistant, path: null }
  credentials:
    - { ref: model-key, template: "\${${f}}" }
${renderPublicationYaml(e)}
`}function renderPublicationYaml({name:e,goal:t,targetBranch:n,publisherUrl:r}){const{headBranchPrefix:i,titleTemplate:a}=(0,m.WY)(e,t);const o=`    - { ref: publisher-key, template: "\${${p.X}}" }
  publication:
    mode: pull_request
    endpointRef: publisher
    targetBranch: ${formatEscapedScalar(n)}
    headBranchPrefix: ${formatEscapedScalar(i)}
    titleTemplate: ${formatEscapedScalar(a)}`;if(r!==undefined)return o;return`  # No pull request is opened until you uncomment these lines and set the endpoint's URL in the registry.
${o.replace(/^ {2}/gm,`  # `)}`}function formatYamlScalar(e){return/^[\w/][\w ./&-]*$/.test(e)&&(0,f.parse)(e)===e?e:JSON.stringify(e)}function formatEscapedScalar(e){return formatYamlScalar(e.replaceAll(`$`,()=>`$$`))};async function scaffoldManagedConfig(e,t){const{repository:n,publisherUrl:r,model:i}=e;if(!s.G_.test(n))throw new o.uo(`CLI_USAGE`,`Specify --repository as owner/name.`);const a=r!==undefined&&(0,u.X)(r);if(a)throw new o.uo(`CLI_USAGE`,`--publisher-url: ${a}`);const c={...e,model:clampModelSettings(i)};const l={name:t.config,bytes:Buffer.from(renderControllerYaml(c))};const f={name:t.registry,bytes:Buffer.from(renderRegistryYaml(c))};const{rewritten:p,registrySha256:m,diagnostics:h}=await(0,d.T)(l,{...f,readResource:()=>Promise.resolve(null)},null);const getPinnedText=({name:e,bytes:t})=>String(p.get(e)??t);return{config:getPinnedText(l),registry:getPinnedText(f),registrySha256:m,diagnostics:h}}function clampModelSettings(e){const t=Math.min(e.maxTokens,c.A.maxOutputTokens);const n={...c.A,maxOutputTokens:t};const{thinking:r}=(0,l.Rz)({id:``,model:e,context:n,fallbacks:[],tools:[],mcp:null});return{...e,maxTokens:t,thinking:r}}var h=n(10141);var g=n(64624);var _=n(10725);var v=n(68591);var y=n(40919);var b=n(21993);var x=n(71342);var S=n(19792);var C=n(7980);var w=n(57140);var T=n(8901);;const E=(0,_.F4)(true);async function initManagedConfig(e,t){const n=await(0,x.BH)(e.repo);const a=(0,x.nh)(n);const{config:o,registry:s}=await resolveOutputPaths(e,n??process.cwd());const{scaffoldOptions:c,committedPaths:l}=await(0,T.K)(e,a);const{model:u,action:d,toolchain:f}=c;const{platform:m=process.arch===`arm64`?`linux/arm64`:`linux/amd64`,dockerSocket:g=/^unix:\/\/(.+)/.exec(process.env.DOCKER_HOST??``)?.[1]??y.AF,publisherUrl:_,force:D}=e;const O=e.repository??await a.getName()??``;const k=await a.getDefaultBranch();const A=await scaffoldManagedConfig({...(0,v.P)(c,l),formatter:c.formatter,model:u,repository:O,targetBranch:k,platform:m,dockerSocket:g,publisherUrl:_},{config:o,registry:s});const{registrySha256:j}=A;if(j===null)return(0,S.ki)(t,{files:{},steps:[],diagnostics:A.diagnostics});const M=(0,i.mk)(u.provider);const N=[M,p.X];const P=(0,y.d3)({toolchain:f,action:d,secrets:N,platform:m,isManaged:true,isEnterpriseServer:await(0,w.s)(n),config:o===E?undefined:o});const F={[s]:A.registry,[o]:A.config,[y.A8]:P};const I={registry:{secret:A.registry},registrySha256:j};const L=await(0,C.e)({root:n,files:F,configs:[o],trust:I,force:D},t);const R=`loopwright pin --config ${(0,b.B)((0,r.relative)(`.`,(0,r.resolve)(n??`.`,o)))} --registry ${(0,b.B)(s)}`;const z=`Run the endpoint at ${_??``}, with the same ${p.X}: loopwright serve --repository ${O}`;return(0,S.ki)(t,{files:F,data:{registrySha256:j},diagnostics:[...L.map(e=>e.file===h.EC?{...e,file:s}:e),...buildOmittedFlagWarnings(e,o,g)],steps:[`Read the goal and scope in ${o}, and the setup and check in the registry.`,`Pin them, as after every edit of the registry: pin=$(${R})`,`Store the registry: base64 < ${(0,b.B)(s)} | gh secret set ${y.LM}`,`Store its pin: gh variable set ${y.RW} --body "$pin"`,..._===undefined?(0,S.P_)(d,[M],y.A8,[]):(0,S.P_)(d,N,y.A8,[z])],closing:`The registry is for a ${m} runner with Docker at ${g}. Its pin is ${j}.\n`})}async function resolveOutputPaths(e,t){if(e.registry===undefined)throw new o.uo(`CLI_USAGE`,`Set --registry to the path of the registry file to write, outside the repository.`);const n=e.config===undefined?(0,r.resolve)(t,E):await(0,a.Sc)(e.config);if(!(0,g.sT)(t,n))throw new o.uo(`CLI_USAGE`,`A workflow can read only a file of the repository. Give --config a path inside it.`);await(0,a.Xz)(e.registry,[process.cwd(),t]);return{config:(0,r.relative)(t,n),registry:(0,r.resolve)(e.registry)}}function buildOmittedFlagWarnings({publisherUrl:e,dockerSocket:t},n,r){return[e===undefined&&`Nothing will be published: a run spends its budget and only keeps a patch. To have it open a pull request, start \`loopwright serve\` and run this again with --publisher-url URL --force, or follow the comment at the end of ${n}.`,t===undefined&&r!==y.AF&&`The registry names this machine's engine, ${r}. For GitHub's runners, run this again with --docker-socket ${y.AF} --force.`].flatMap(e=>e?(0,o.Mv)(`CLI_USAGE`,e):[])}}),24111:((e,t,n)=>{n.d(t,{A:()=>a,G:()=>i});var r=n(84450);const i=[`read`,`write`,`edit`,`bash`];const a={mode:`estimated_guard`,workingWindowCeiling:16e6,maxRequestBytes:6e5,serviceMargin:4*r.nH,toolReserve:32*r.nH,maxOutputTokens:16384}}),30312:((e,t,n)=>{n.d(t,{T:()=>computePinnedFiles,v:()=>pinConfigFiles});var r=n(51455);var i=n(29925);var a=n(23859);var o=n(5859);var s=n(25427);var c=n(38815);;class DocumentEditor{changes=[];#e;#t=new Map;#n=new Map;constructor(e){this.#e=e}replaceValue(e,t){const n=this.#e;const{node:r}=n.findNode(e);if(!(0,c.isScalar)(r)||!r.range){n.error(`CONFIG_SCHEMA`,e,"There is no value here to replace. Write `<hash>`.");return}const i=r.source??``;const[a,o]=r.range;if((this.#n.get(a)??t)!==t)n.error(`CONFIG_SCHEMA`,e,`An alias shares this value with a key that needs a different value. Replace the alias with a literal value.`);this.#n.set(a,t);if(i===t)return;const s=/^["']/.exec(n.text.slice(a,o))?.[0]??``;const l=a===o&&n.text[a-1]===`:`?` `:``;this.#t.set(a,{end:o,text:l+s+t+s});this.changes.push({file:n.name,path:e,from:i,to:t})}insertKey(e,t,n,r){const{text:i,name:a}=this.#e;const{node:o}=this.#e.findNode(e);const{offset:s}=this.#e.findNode(`${e}/${t}`);const l=` `.repeat(s-i.lastIndexOf(`
`,s)-1);const u=(0,c.isMap)(o)&&o.flow?`"${n}": "${r}", `:`${n}: "${r}"${/\r?\n/.exec(i)?.[0]??`
`}${l}`;this.#t.set(s,{end:s,text:u});this.changes.push({file:a,path:`${e}/${n}`,from:``,to:r})}applyEdits(e){const{text:t}=this.#e;const n=e.subarray(0,e.length-Buffer.byteLength(t));const r=[...this.#t].sort(([e],[t])=>t-e).reduce((e,[t,n])=>e.slice(0,t)+n.text+e.slice(n.end),t);return Buffer.concat([n,Buffer.from(r)])}}var l=n(64624);var u=n(99209);var d=n(50088);var f=n(54661);var p=n(89939);var m=n(9010);var h=n(66288);;async function pinConfigFiles({configPath:e,registryPath:t,image:n}){const[r,i]=await Promise.all([(0,l.RG)(e,null),(0,p.wR)(t,[])]);const{rewritten:a,...o}=await computePinnedFiles(r,i,n);for(const[e,t]of a)await overwriteFile(e,t);return o}async function computePinnedFiles(e,t,n){const r=[];const o=new Map;const c=s.w.parse(e.name,e.bytes,r);const l=s.w.parse(t.name,t.bytes,r);const createFailure=()=>({registrySha256:null,changes:[],diagnostics:[...r,...(0,s.WM)(l,c)],rewritten:o});if(!l?.requireKind(`TrustedRegistry`)||!c?.requireKind(`ControllerConfig`))return createFailure();(0,u.m)(l,h.validators.getValidator(`TrustedRegistry`),{isExempt:e=>/[Dd]igest\/hex$|\/imageDigest$/.test(e)});if(l.hasErrors)return createFailure();const p=new DocumentEditor(l);const g=new DocumentEditor(c);await pinImages(l,p,n);for(const{pointer:e,value:t}of await(0,d.aX)(l))p.replaceValue(e,t);const _=await(0,m.M)(l,t,()=>true);const pinResources=(e,t,n)=>{const r=e.getValue(n);for(const[i]of(0,s.$T)(n,Array.isArray(r)?r:[])){const n=_.get(e.getValue(`${i}/id`));if(n)t.replaceValue(`${i}/digest/hex`,(0,a.jH)(n))}};pinResources(l,p,`/spec/resources`);pinResources(c,g,`${f.q}/trustedContext/resources`);const v=p.applyEdits(t.bytes);g.replaceValue(`/spec/registry/digest/hex`,(0,a.jH)(v));if((0,s.WM)(l,c).some(i.bJ))return createFailure();if(p.changes.length>0)o.set(t.name,v);if(g.changes.length>0)o.set(e.name,g.applyEdits(e.bytes));return{registrySha256:(0,a.jH)(v),changes:[...p.changes,...g.changes],diagnostics:(0,s.WM)(l),rewritten:o}}async function pinImages(e,t,n){const r=(0,s.$T)(`/spec/runtimeProfiles`,e.data.spec.runtimeProfiles);const isSelected=e=>e===n?.reference||r.length===1;if(n&&!r.some(([,e])=>isSelected(e.image))){e.error(`CONFIG_REFERENCE`,`/spec/runtimeProfiles`,`There are several runtimes. Set \`image: ${n.reference}\` on those that --image applies to.`)}for(const[i,a]of r){if(n&&isSelected(a.image)){if(a.image===undefined)t.insertKey(i,`identity`,`image`,n.reference);else t.replaceValue(`${i}/image`,n.reference);a.image=`${n.reference.replace(/@.*/,``)}@${n.digest}`}else if(a.image?.includes(`@`)===false){const{imageDigest:t,profile:n}=a.identity;const r=!/^sha256:[0-9a-f]{64}$/.test(t)||t===(await(0,o.P)(n)).digest;const s=`Only Docker can resolve the image name to a digest. Pass --image ${a.image}`;if(r)e.error(`CONFIG_REFERENCE`,`${i}/identity/imageDigest`,`${s}.`);else e.warn(`CONFIG_REFERENCE`,`${i}/identity/imageDigest`,`The existing digest is kept, and determines which image runs. ${s} if you changed the image.`)}}}async function overwriteFile(e,t){await(0,r.writeFile)(e,t).catch(t=>{throw new i.uo(`CLI_USAGE`,`Cannot write the file (${(0,i.u1)(t)}). Make the file writable, and run \`pin\` again.`,{file:e})})}}),10141:((e,t,n)=>{n.d(t,{EC:()=>d,uX:()=>formatStaleDigestMessage,XM:()=>loadTrustedRegistry});var r=n(4573);var i=n(29925);var a=n(23859);var o=n(89939);var s=n(38522);var c=n(84450);;const l=16*c.D6;const u=[``,...[1,2,3,4].flatMap(e=>[`
`.repeat(e),`\r
`.repeat(e)])];function listSecretDecodings(e){const t=/^[\w+/=,\s-]+$/.test(e);const n=new Set(t?[e,...e.split(/,|\n\s*\n|(?<==)\s/),...e.split(/\s+/)]:[]);const r=[...n].map(e=>Buffer.from(e,`base64`));const i=t?decompressBlobs(r):[Buffer.from(e)];return i.flatMap(e=>listDocumentVariants(e.toString(`latin1`))).map(e=>Buffer.from(e,`latin1`))}function decompressBlobs(e){let t;const n=e.filter(e=>e[0]===31&&e[1]===139);const r=n.flatMap(e=>{try{return(0,s.gunzipSync)(e,{maxOutputLength:l})}catch(e){t??=e;return[]}});if(n.length===0||r.length>0)return[...e,...r];const a=`The registry's secret cannot be decompressed to at most ${l/c.D6} MiB (${(0,i.u1)(t)}). Set the secret again.`;throw new i.uo(`REGISTRY_UNTRUSTED`,a)}function listDocumentVariants(e){const t=e.split(/^(?=---\r?$)/m);const n=t.flatMap((e,n)=>[e,e+(t[n+1]??``)]);const r=new Set([e,...n,...n.map(e=>e.replace(/^---\r?\n/,``))]);return[...r].flatMap(e=>u.map(t=>e+t))};const d=`(registry secret)`;async function loadTrustedRegistry(e,t){const{registry:n,registrySha256:r,config:s,untrustedDirectories:c}=e;const createUntrustedError=e=>new i.uo(`REGISTRY_UNTRUSTED`,e,n&&`path`in n?{file:n.path}:{});if(!n){throw createUntrustedError("No registry was given, and a ControllerConfig needs one with its pin. Use --registry and --registry-sha256, or the inputs `registry` (or `registry-path`) and `registry-sha256`. A secret or variable that is not set is empty.")}const l=[...c,...s.directory===null?[]:[s.directory]];const u=`path`in n?[await(0,o.wR)(n.path,l)]:listSecretDecodings(n.secret).map(t=>({name:d,bytes:t,readResource:t=>e.repository.readFile(t)}));const f=r.toLowerCase().split(/[\s,]+/).filter(Boolean);if(f.length===0||!f.every(e=>/^[0-9a-f]{64}$/.test(e))){throw createUntrustedError("registry-sha256 must contain the registry's pin: the 64 hex digits that `loopwright pin` prints.")}const p=u.filter(({bytes:e})=>f.includes((0,a.jH)(e)));const m=p.find(({bytes:e})=>(0,a.jH)(e)===t)??p[0];if(m)return m;throw createUntrustedError(formatPinMismatch(u,f,t,`secret`in n))}function formatPinMismatch(e,t,n,i){const isSingleRegistry=({bytes:e})=>!i||(0,r.isUtf8)(e)&&String(e).match(/kind"?: *["']?TrustedRegistry/g)?.length===1;const o=e.find(({bytes:e})=>(0,a.jH)(e)===n);const s=o??e.find(isSingleRegistry);const c=s?`The registry's SHA-256 is ${abbreviateDigest((0,a.jH)(s.bytes))}`:`The secret contains no TrustedRegistry`;const l=`The registry does not match registry-sha256. ${c}, and the pin is ${t.map(abbreviateDigest).join(` or `)}.`;if(o)return`${l} The config has this registry's digest, so the pin is the value that differs. If the change was intended, set registry-sha256 to the digest that \`loopwright pin\` prints.`;const u="If the registry was changed intentionally, run `loopwright pin` and use the digest that it prints.";const d=i?` A pasted secret can lose line endings and spaces, which base64 preserves.`:``;if(!t.some(e=>e===n))return`${l} ${u}${d}`;const f=i?`Set the secret again from the file that was pinned.`:u;return`${l} The config has the same digest as the pin, so the registry is the file that differs. ${f}${d}`}function formatStaleDigestMessage(e,{bytes:t},{config:n}){const r=n.directory===null?"If `loopwright pin` has been run, commit and push the config that it changed. If the config is newer than the registry, store the registry and its pin again.":"Run `loopwright pin`.";return`This is not the digest of a registry that the operator has pinned. The config's digest is ${abbreviateDigest(e)}, and the registry's is ${abbreviateDigest((0,a.jH)(t))}. ${r}`}function abbreviateDigest(e){return`${e.slice(0,12)}…`}}),72817:((e,t,n)=>{n.d(t,{WY:()=>getDefaultPullRequestNaming,sK:()=>buildDefaultPublication,xR:()=>resolveTaskTarget});var r=n(12495);const i=72;async function resolveTaskTarget({repository:e,publishes:t,credentials:n},r){const[i,a]=await Promise.all([r??e.getDefaultBranch(),e.getName()]);const o=t&&[`required`,`no_model`].includes(n);return{target:{repository:a??`this clone`,baseRevision:e.defaultBaseRevision??`refs/heads/${i}`,sourceRevision:``,branch:i},targetBranch:i,publishErrorMessage:o&&a===null?"The clone has no `origin` on GitHub to publish to. Add one, set GITHUB_REPOSITORY, or pass --no-publish. For an Enterprise Server, set GITHUB_API_URL.":null}}function getDefaultPullRequestNaming(e,t){const n=t.trim().replace(/\n *(?=\p{Ll})/gu,` `);const r=/^(?:`[^`\n]*`|[^.\n]|\.(?=\S))*/.exec(n)?.[0];return{headBranchPrefix:`loopwright/${e}-`,titleTemplate:`{title}`,defaultTitle:r&&r.length<=i?r:`Loopwright: ${e}`}}function buildDefaultPublication({name:e,goal:t,targetBranch:n},i){return{...getDefaultPullRequestNaming(e,t),closesIssue:false,draft:false,labels:[],reviewers:[],requiresApproval:false,targetBranch:n,endpoint:(0,r.zy)(i),followsUp:true}}}),16718:((e,t,n)=>{n.d(t,{Yl:()=>a,vh:()=>i});const r=null&&[`read`,`write`,`edit`,`bash`,`codemode`,`mcp__workspace__read_file`];const i=[`off`,`minimal`,`low`,`medium`,`high`,`xhigh`,`max`];const a=[`anthropic-messages`,`openai-completions`,`openai-responses`]}),93326:((e,t,n)=>{n.d(t,{G_:()=>r,Q8:()=>isBranchName,Vr:()=>validateBranchPrefix,eg:()=>validateBranchName});const r=/^\w[\w.-]*\/(?!\.\.?$|.*\.git$)[\w.-]+$/;function isBranchName(e){return!/[\p{Cc}\p{Cs} ~^:?*[\\]|\.\.|@\{|^-|(^|\/)(\.|\/|$)|\.lock(\/|$)|\.$/u.test(e)}const i="Use letters, digits, `-`, `_` and single `/` or `.`";function validateBranchName(e){if(e.startsWith(`refs/`))return"Use the short branch name, such as main, with no `refs/heads/`.";return isBranchName(e)?null:`This is not a valid git branch name. ${i}, and no wildcard.`}function validateBranchPrefix(e){return e&&isBranchName(`${e}run`)?null:`This is not a valid prefix for a git branch name. ${i}, as in loopwright/.`}}),21993:((e,t,n)=>{n.d(t,{B:()=>quoteShellWord});function quoteShellWord(e){return`'${e.replaceAll(`'`,`'\\''`)}'`}})};