{ Does what the word on its input says. }
var
  word: string;
  blocks: array of ansistring;
  i: longint;

function down(n: longint): longint;
begin
  if n = 0 then down := 0 else down := down(n - 1) + 1
end;

procedure fill(kept, made: longint);
begin
  setlength(blocks, kept);
  for i := 0 to made - 1 do blocks[i mod kept] := stringofchar('x', 1 shl 20)
end;

begin
  readln(word);
  while word = 'spin' do;
  if word = 'hog' then fill(400, 400);
  if word = 'churn' then fill(48, 400);
  if word = 'deep' then down(200000);
  if word = 'flood' then write(stringofchar('x', 4 shl 20));
  if word = 'index' then writeln(blocks[length(word)]);
  if word = 'exit' then halt(3);
  writeln('done')
end.
