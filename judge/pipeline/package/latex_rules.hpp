// What pandoc is told about the LaTeX of problem statements, and about the Markdown that the problem page shows.
#pragma once

#include <string_view>

namespace gavel::pipeline {

// The commands of problemtools, BAPCtools and Polygon. The page adds the title, the limits and the samples itself.
inline constexpr std::string_view latex_preamble = R"tex(
\newcommand{\problemname}[1]{}
\newcommand{\illustration}[3]{\begin{illustrated}\includegraphics{#2}\par #3\end{illustrated}}
\newcommand{\nextsample}{}
\newcommand{\remainingsamples}{}
\newenvironment{Input}{\section*{Input}}{}
\newenvironment{Output}{\section*{Output}}{}
\newenvironment{Interaction}{\section*{Interaction}}{}
\newenvironment{wrapfigure}[3][]{\begin{figure}}{\end{figure}}
\newenvironment{problem}[5]{}{}
\newcommand{\InputFile}{\section*{Input}}
\newcommand{\OutputFile}{\section*{Output}}
\newcommand{\Scoring}{\section*{Scoring}}
\newcommand{\Note}{\section*{Note}}
\newcommand{\t}[1]{\texttt{#1}}
)tex";

// A Lua filter. Its lines on standard error are "note <sentence>" and "figure <path of a PDF to draw as path.png>".
inline constexpr std::string_view latex_filter = R"lua(
local footnotes, credits, figures = pandoc.List(), pandoc.List(), 0

local function report(kind, text)
  io.stderr:write(kind, ' ', text, '\n')
end

local function find_picture(path)
  path = pandoc.path.normalize(path)
  for _, extension in ipairs{'', '.png', '.jpg', '.jpeg', '.svg', '.pdf'} do
    local file = io.open('/in/statement/files/' .. path .. extension)
    if file and file:read(0) then
      return path .. extension
    end
  end
end

local function numbered_caption(caption)
  figures = figures + 1
  return {pandoc.LineBreak(), pandoc.Emph(pandoc.List{pandoc.Str('Figure ' .. figures .. ': ')} .. caption)}
end

-- Pandoc 2 marks a figure's picture by its title. Pandoc 3 has a block for it, which Markdown would get as HTML.
local function figure(block)
  local inlines = pandoc.utils.blocks_to_inlines(block.content, {pandoc.Space()})
  local caption = pandoc.utils.blocks_to_inlines(block.caption.long)
  return pandoc.Para(#caption > 0 and inlines .. numbered_caption(caption) or inlines)
end

local function picture(image)
  local path = find_picture(image.src)
  if not path then
    report('note', 'the picture ' .. image.src .. ' is missing')
    return {}
  end
  if path:lower():match('%.pdf$') then
    report('figure', path)
    path = path .. '.png'
  end
  local is_figure = image.title:match('^fig:')
  local result = pandoc.List{pandoc.Image(is_figure and pandoc.utils.stringify(image.caption) or {}, path)}
  if is_figure and #image.caption > 0 then
    result:extend(numbered_caption(image.caption))
  end
  return result
end

local function link(element)
  return element.attributes['reference-type'] and element.content or pandoc.Link(element.content, element.target)
end

-- An illustration floats beside the text, so its caption, which mostly gives credit, goes to the end.
local function environment(element)
  if not element.classes:includes('illustrated') then
    return element.content
  end
  local inlines = pandoc.utils.blocks_to_inlines(element.content, {pandoc.Space()})
  if #inlines == 0 or inlines[1].t ~= 'Image' then
    return {}
  end
  local image = inlines:remove(1)
  if pandoc.utils.stringify(inlines):match('%w') then
    credits:insert(pandoc.Para{pandoc.Emph(inlines)})
  end
  return pandoc.Para{pandoc.Image({}, image.src .. '#illustration')}
end

-- Markdown would take a formula's line ends for lists and its bars for table cells.
local function formula(math)
  math.text = math.text:gsub('([^\\])%%[^\n]*', '%1'):gsub('\\label{.-}', ''):gsub('\\mbox', '\\text'):gsub('%s+', ' ')
  math.text = math.text:match('^ ?(.-) ?$'):gsub('\\$', '')
  return math.text == '' and {} or math
end

local function bars(math)
  math.text = math.text:gsub('\\|', '\\Vert{}'):gsub('|', '\\vert{}')
  return math
end

local function superscript(content)
  return pandoc.Math('InlineMath', '{}^{\\text{' .. pandoc.utils.stringify(content) .. '}}')
end

local function footnote(note)
  local mark = superscript{pandoc.Str(tostring(#footnotes + 1))}
  footnotes:insert(pandoc.Para(pandoc.List{mark, pandoc.Space()} .. pandoc.utils.blocks_to_inlines(note.content)))
  return mark
end

-- A Markdown table has one line in each cell, and always a header.
local function simple_table(element)
  local simple = pandoc.utils.to_simple_table(element:walk{Math = bars})
  local function flatten(row)
    for i, cell in ipairs(row) do
      row[i] = {pandoc.Plain(pandoc.utils.blocks_to_inlines(cell, {pandoc.Space()})):walk{LineBreak = pandoc.Space}}
    end
    return row
  end
  if #simple.rows > 0 and pandoc.utils.stringify(simple.headers) == '' then
    simple.headers = table.remove(simple.rows, 1)
  end
  flatten(simple.headers)
  for _, row in ipairs(simple.rows) do
    flatten(row)
  end
  local caption = simple.caption
  simple.caption = {}
  for i in ipairs(simple.widths) do
    simple.widths[i] = 0
  end
  return {pandoc.utils.from_simple_table(simple), #caption > 0 and pandoc.Para{pandoc.Emph(caption)} or nil}
end

local function definitions(list)
  return pandoc.BulletList(list.content:map(function(item)
    local text = pandoc.utils.blocks_to_inlines(item[2][1] or {})
    return {pandoc.Plain(pandoc.List{pandoc.Strong(item[1]), pandoc.Space()} .. text)}
  end))
end

-- Markdown's asterisks count only when they touch the text.
local function emphasis(element)
  local blank = {Space = true, SoftBreak = true, LineBreak = true}
  local inner, before, after = element.content, pandoc.List(), pandoc.List()
  while #inner > 0 and blank[inner[1].t] do
    before:insert(inner:remove(1))
  end
  while #inner > 0 and blank[inner[#inner].t] do
    after:insert(inner:remove())
  end
  return before .. (#inner > 0 and {pandoc[element.t](inner)} or {}) .. after
end

local function content(element)
  return element.content
end

return {
  {Image = picture, Math = formula, Span = content, Div = environment, SmallCaps = content},
  {
    Figure = figure,
    Link = link,
    Note = footnote,
    Table = simple_table,
    DefinitionList = definitions,
    Underline = function(element) return pandoc.Emph(element.content) end,
    Superscript = function(element) return superscript(element.content) end,
    Subscript = function(element)
      return pandoc.Math('InlineMath', '{}_{\\text{' .. pandoc.utils.stringify(element.content) .. '}}')
    end,
    Header = function(header) return pandoc.Header(header.level + 1, header.content) end,
    Pandoc = function(document)
      local notes = footnotes .. credits
      if #notes > 0 then
        document.blocks:insert(pandoc.HorizontalRule())
        document.blocks:extend(notes)
      end
      return document
    end,
  },
  {Emph = emphasis, Strong = emphasis},
}
)lua";

}  // namespace gavel::pipeline
